"""Whom a player follows, which nobody else is told."""

from django.db import transaction
from django.db.models import QuerySet

from games.db.prepared import prepared
from games.engine.errors import Conflict, TooLarge
from games.models import Follow, Player
from games.runtime import limits
from games.services.visitors import Visitor

MOST_FOLLOWED = 100


def ids(viewer: str | None) -> set[str]:
    return set(_followed(viewer)) if viewer else set()


def of(player: Player) -> list[Player]:
    followed = Player.objects.filter(id__in=player.follows.values("followed"))
    return list(followed.order_by("name_key", "id"))


def follow(visitor: Visitor, other: Player) -> None:
    player = visitor.admitted()
    if other == player:
        raise Conflict("That is you. Follow someone else.")
    if not other.is_active:
        raise Conflict("That player has left. Follow someone else.")
    visitor.spend(limits.FOLLOWS)
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(id=player.id)
        if player.follows.exclude(followed=other).count() >= MOST_FOLLOWED:
            raise TooLarge(f"You follow {MOST_FOLLOWED} players. Stop following one first.")
        Follow.objects.get_or_create(follower=player, followed=other)


def unfollow(visitor: Visitor, other: Player) -> None:
    visitor.known().follows.filter(followed=other).delete()


def carry_over(leaving: Player, staying: Player) -> None:
    """Give a player another's follows, as far as there is room, and their followers."""
    follows, followers = leaving.follows.all(), Follow.objects.filter(followed=leaving)
    if staying.is_active:
        own = ids(staying.id) - {leaving.id}
        new = sorted(ids(leaving.id) - own - {staying.id})[: MOST_FOLLOWED - len(own)]
        follows.filter(followed__in=new).update(follower=staying)
        already = Follow.objects.filter(followed=staying).values("follower")
        followers.exclude(follower__in=already).exclude(follower=staying).update(followed=staying)
    follows.delete()
    followers.delete()


@prepared
def _followed(player_id: str) -> QuerySet[Follow, str]:
    return Follow.objects.filter(follower=player_id).values_list("followed", flat=True)

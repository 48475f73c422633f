"""Making two players one, without giving anyone a second chance at a race."""

from django.db import transaction
from django.db.models import Q

from games.models import Entry, Game, Peek, Player, Race
from games.runtime import bus


def merge(leaving: Player, staying: Player) -> None:
    both = [leaving, staying]
    with transaction.atomic():
        touched = Q(id__in=leaving.entries.values("race")) | Q(id__in=leaving.peeks.values("race"))
        for race in Race.objects.filter(touched).select_for_update(no_key=True).order_by("id"):
            _keep_one_entry(race, staying, both, _keep_first_peek(race, staying, both))
            bus.on_commit(bus.race_topic(race.id))
        leaving.games.update(player=staying)
        Race.objects.filter(host=leaving).update(host=staying)
        Player.objects.filter(id=leaving.id).delete()
        bus.on_commit(bus.ACCESS, bus.LOBBY)


def _keep_first_peek(race: Race, staying: Player, both: list[Player]) -> Peek | None:
    peeks = race.peeks.filter(player__in=both)
    first = peeks.order_by("created_at").first()
    if first:
        peeks.exclude(id=first.id).delete()
        peeks.update(player=staying)
    return first


def _keep_one_entry(race: Race, staying: Player, both: list[Player], peek: Peek | None) -> None:
    entries = race.entries.filter(player__in=both)
    in_order = list(entries.select_related("game").order_by("game__started_at", "id"))
    # Friends' games begin together, and the account's own is the one that it ran.
    if not race.day:
        in_order.sort(key=lambda entry: entry.player_id != staying.id)
    dropped = in_order[1:] if in_order and not _spoiled(in_order[0], peek) else in_order
    Game.objects.filter(entry__in=dropped).update(ranked=False)
    Entry.objects.filter(id__in=[entry.id for entry in dropped]).delete()
    entries.update(player=staying)


def _spoiled(entry: Entry, peek: Peek | None) -> bool:
    game = entry.game
    if peek is None or game is None:
        return False
    return game.status == Game.Status.PLAYING or peek.created_at < game.moved_at

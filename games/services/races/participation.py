"""What a viewer has to do with a race, and what they have left unfinished."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Entry, Game, Race
from games.services import lookup, veil


@dataclass(frozen=True)
class Participation:
    entered: bool
    ranked_game: Game | None
    running_game: Game | None
    rankable: bool
    veiled: bool


def of(race: Race, viewer: veil.Viewer) -> Participation:
    entry = race.entries.filter(player=viewer).select_related("game").first() if viewer else None
    return Participation(
        entered=entry is not None,
        ranked_game=entry.game if entry else None,
        running_game=unfinished(viewer).filter(race=race).first(),
        rankable=bool(veil.rankable(race, [viewer])),
        veiled=veil.hides_race(race, viewer),
    )


def unfinished(viewer: veil.Viewer) -> QuerySet[Game]:
    """The viewer's running games: ranked ones first, since their clocks do not wait."""
    if viewer is None:
        return Game.objects.none()
    # The subquery keeps SQLite on the player's index, whatever else a caller filters by.
    running = Game.objects.filter(player=viewer, status=Game.Status.PLAYING)
    return lookup.games().filter(id__in=running.values("id")).order_by("-ranked", "-moved_at")


def friends_races(viewer: veil.Viewer, most: int) -> list[Race]:
    """The friends' races that the viewer entered last."""
    if viewer is None:
        return []
    entries = Entry.objects.filter(player=viewer, race__kind=Race.Kind.FRIENDS).select_related(
        "race__host"
    )
    return [entry.race for entry in entries.order_by("-id")[:most]]

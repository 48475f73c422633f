"""Lists of races."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from games.engine.errors import Malformed, quoted
from games.models import Entry, Game, League, Membership, Race
from games.services import cursors, lookup, veil

PAGE_SIZE = 25
# Each costs every page of that player a socket.
MAX_AWAITED = 10

_SOONEST = (F("deals_at").asc(nulls_last=True), "entries_end_at", "id")


def page(
    viewer: veil.Viewer, state: str = "", league_id: str = "", cursor: str = ""
) -> tuple[list[Race], str | None]:
    """Dailies, listed races and the viewer's own, newest first; or else all of one league's."""
    races = lookup.races().exclude(day__gt=timezone.localdate())
    if league_id:
        # Naming a league shows that one has its link.
        races = races.filter(league=lookup.by_id(League.objects.all(), league_id, "league"))
    else:
        races = races.filter(Q(listed=True) | _own(viewer))
    if state:
        if state not in Race.State.values:
            choices = ", ".join(Race.State.values)
            raise Malformed(f"{quoted(state)} is not a state. Use one of {choices}.")
        races = races.filter(Race.in_state(state))
    return cursors.newest_first(races, cursor, PAGE_SIZE)


def listed() -> QuerySet[Race]:
    """The listed friends' races that have not closed, soonest first."""
    return _unclosed().filter(listed=True)


def coming(viewer: veil.Viewer, most: int) -> list[Race]:
    """Unclosed races: the viewer's own, then those of their leagues, then listed ones."""
    if viewer is None:
        return list(listed()[:most])
    leagues = Membership.objects.filter(player=viewer).values("league")
    own, theirs = _own(viewer), Q(league__in=leagues)
    nearness = Case(When(own, then=0), When(theirs, then=1), default=2)
    races = _unclosed().filter(own | theirs | Q(listed=True))
    return list(races.order_by(nearness, *_SOONEST)[:most])


def in_league(league: League) -> QuerySet[Race]:
    return _unclosed().filter(league=league)


def awaited(player_id: str) -> list[Mapping[str, Any]]:
    """A player's entries in friends' races whose games are running or to come, soonest first."""
    entries = Entry.objects.filter(
        Q(game=None) | Q(game__status=Game.Status.PLAYING),
        player=player_id,
        race__kind=Race.Kind.FRIENDS,
        race__closed_at=None,
    )
    soonest = entries.order_by("race__entries_end_at").values("player", "race", "game")
    return list(soonest[:MAX_AWAITED])


def last_run(viewer: veil.Viewer) -> QuerySet[Race]:
    """The closed friends' races that the viewer hosted or entered, latest first."""
    closed = _shown().filter(_own(viewer), dealt=True, closed_at__isnull=False)
    return closed.order_by("-closed_at")


def _shown() -> QuerySet[Race]:
    """Friends' races, with all that a list says of each."""
    entries = Entry.objects.filter(race=OuterRef("id")).values("race")
    races = lookup.races().filter(kind=Race.Kind.FRIENDS).select_related("host", "league")
    return races.annotate(entrants=entries.annotate(count=Count("id")).values("count"))


def _unclosed() -> QuerySet[Race]:
    races = _shown().filter(closed_at=None)
    return races.order_by(*_SOONEST)


def _entered(viewer: veil.Viewer) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(player=viewer).values("race")


def _own(viewer: veil.Viewer) -> Q:
    return Q(host=viewer) | Q(id__in=_entered(viewer)) if viewer else Q(pk__in=[])

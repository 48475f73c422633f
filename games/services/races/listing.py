"""Lists of races."""

from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.errors import Malformed, quoted
from games.models import Entry, League, Membership, Race
from games.services import cursors, lookup, veil

PAGE_SIZE = 25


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
        races = races.filter(state=state)
    return cursors.newest_first(races, cursor, PAGE_SIZE)


def listed() -> QuerySet[Race]:
    """The listed friends' races that have not closed, soonest first."""
    return _unclosed().filter(listed=True)


def coming(viewer: veil.Viewer) -> QuerySet[Race]:
    """The unclosed races that the viewer hosts, has entered, or has in one of their leagues."""
    leagues = Membership.objects.filter(player=viewer).values("league")
    return _unclosed().filter(_own(viewer) | Q(league__in=leagues))


def in_league(league: League) -> QuerySet[Race]:
    return _unclosed().filter(league=league)


def awaited(viewer: veil.Viewer) -> QuerySet[Race]:
    """The races that will deal the viewer a ranked game, soonest first."""
    return _unclosed().filter(dealt=False, id__in=_entered(viewer))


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
    return races.order_by(F("deals_at").asc(nulls_last=True), "entries_end_at", "id")


def _entered(viewer: veil.Viewer) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(player=viewer).values("race")


def _own(viewer: veil.Viewer) -> Q:
    return Q(host=viewer) | Q(id__in=_entered(viewer)) if viewer else Q(pk__in=[])

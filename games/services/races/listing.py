"""Lists of races."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When

from games import clock
from games.db.prepared import prepared
from games.engine.errors import Malformed, quoted
from games.models import Entry, Game, League, Membership, Race
from games.services import cursors, days, lookup, veil

PAGE_SIZE = 25
# Each costs every page of that player a socket.
MAX_AWAITED = 10

_COMING, _LAST_RUN = 6, 2
_CALENDAR_PAST, _CALENDAR_RACES = timedelta(days=90), 200
_REMATCH_WAIT = timedelta(hours=1)
_SOONEST = (F("deals_at").asc(nulls_last=True), "entries_end_at", "id")


def page(
    viewer: veil.Viewer, state: str = "", league_id: str = "", cursor: str = ""
) -> tuple[list[Race], str | None]:
    """Dailies, listed races and the viewer's own, newest first; or else all of one league's."""
    races = lookup.races().exclude(day__gt=days.today())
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


def coming(viewer: veil.Viewer) -> list[Race]:
    """The viewer's own races and their rematches, then those of their leagues, then listed ones.

    One that the viewer was in, and that was cancelled, stays until it would have started.
    """
    if viewer is None:
        return _coming_for_anyone()
    now, cancelled = clock.now(), reversed(_cancelled_for(viewer))
    return [race for race in cancelled if (race.former_start or now) > now] + _coming_for(viewer)


def in_league(league: League) -> list[Race]:
    cancelled = _cancelled().filter(league=league, former_start__gt=clock.now())
    return [*cancelled.order_by("former_start")[:_COMING], *_unclosed().filter(league=league)]


def in_calendar(league: League) -> QuerySet[Race]:
    """Those of a league's races that were given a start, if that is to come or was lately."""
    since = clock.now() - _CALENDAR_PAST
    races = lookup.races().filter(
        Q(scheduled_at__gt=since) | Q(former_start__gt=since), league=league
    )
    return races.order_by("-created_at")[:_CALENDAR_RACES]


def awaiting_rematch(races: Iterable[Race]) -> Race | None:
    """Of `coming` and `last_run`, the viewer's race whose rematch may be called at any moment."""
    lately = clock.now() - _REMATCH_WAIT
    own = (race for race in races if race.dealt and not getattr(race, "nearness", 0))
    return next((race for race in own if (race.closed_at or lately) >= lately), None)


@prepared
def awaited(player_id: str) -> QuerySet[Entry, Mapping[str, Any]]:
    """A player's entries in friends' races whose games are running or to come, soonest first."""
    entries = Entry.objects.filter(
        Q(game=None, race__dealt=False) | Q(game__status=Game.Status.PLAYING),
        player=player_id,
        race__kind=Race.Kind.FRIENDS,
        race__closed_at=None,
    )
    soonest = entries.order_by("race__entries_end_at").values("player", "race", "game")
    return soonest[:MAX_AWAITED]


@prepared
def last_run(player_id: str) -> QuerySet[Race]:
    """The closed friends' races that a player last hosted or entered, latest first."""
    closed = _shown().filter(_own(player_id), dealt=True, closed_at__isnull=False)
    return closed.order_by("-closed_at")[:_LAST_RUN]


@prepared
def _coming_for_anyone() -> QuerySet[Race]:
    return listed()[:_COMING]


@prepared
def _coming_for(player_id: str) -> QuerySet[Race]:
    leagues = Membership.objects.filter(player=player_id).values("league")
    invited = Entry.objects.filter(player=player_id, race__rematch=OuterRef("id"))
    own, theirs = _own(player_id) | Exists(invited), Q(league__in=leagues)
    nearness = Case(When(own, then=0), When(theirs, then=1), default=2)
    races = _unclosed().filter(own | theirs | Q(listed=True))
    return races.annotate(nearness=nearness).order_by("nearness", *_SOONEST)[:_COMING]


@prepared
def _cancelled_for(player_id: str) -> QuerySet[Race]:
    return _cancelled().filter(entries__player=player_id).order_by("-former_start")[:_COMING]


def _cancelled() -> QuerySet[Race]:
    return _shown().filter(former_start__isnull=False, dealt=False, closed_at__isnull=False)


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

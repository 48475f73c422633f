"""When a friends' race may be planned for, and in which league."""

from datetime import datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import dateformat, timezone

from games import clock
from games.engine.errors import Conflict, Forbidden, Malformed, TooLarge, quoted
from games.models import League, Player, Race
from games.models.races import day_end, day_of, midnight
from games.services import lookup

MAX_SCHEDULED = 50
FURTHEST_START = timedelta(days=90)

_zones = cache(available_timezones)


def zone_named(name: str | None) -> tzinfo:
    if name is None:
        return timezone.get_default_timezone()
    if name not in _zones():
        raise Malformed(f"{quoted(name)} is not a time zone. Name one like Europe/London.")
    return ZoneInfo(name)


def owned_league(host: Player, league_id: str) -> League:
    league = lookup.by_id(League.objects.all(), league_id, "league")
    if league.owner_id != host.id:
        raise Forbidden("Only the owner of a league can add a race to it. Ask them to.")
    return league


def check_start(host: Player, starts_at: datetime, besides: str = "") -> None:
    if not clock.now() < starts_at <= clock.now() + FURTHEST_START:
        raise Malformed(f"Choose a start in the future, up to {FURTHEST_START.days} days ahead.")
    coming = Race.objects.filter(
        Race.in_state(Race.State.WAITING), host=host, scheduled_at__isnull=False
    )
    if coming.exclude(id=besides).count() >= MAX_SCHEDULED:
        raise TooLarge(f"You have {MAX_SCHEDULED} races scheduled. Cancel one, or wait for one.")


def check_counts(league: League, starts_at: datetime, zone: tzinfo) -> None:
    """A league's days are the server's, so the refusal gives the bound in the asker's zone."""
    (first, last), day = league.days, day_of(starts_at)
    if day < first:
        bound = _written(midnight(first), zone)
        raise Conflict(f"That league counts races from {bound}. Choose a later start.")
    if day > last:
        bound = _written(day_end(last) - timedelta(minutes=1), zone)
        raise Conflict(
            f"That league counts races until {bound}. Start sooner, or move its last day."
        )


def _written(instant: datetime, zone: tzinfo) -> str:
    return f"{dateformat.format(instant.astimezone(zone), 'H:i, j F Y')} ({zone})"

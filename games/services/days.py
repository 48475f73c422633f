"""Which day's race is today's."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Min, QuerySet

from games import clock
from games.db.prepared import prepared
from games.models import Entry
from games.models.races import day_of

# Time zones are up to 26 hours apart.
_DAYS_AHEAD = (1, 2)
# A clock that is corrected by less than this just after midnight does not bring yesterday back.
_SLACK = timedelta(minutes=10)


def today() -> date:
    """The date in the server's zone, unless a later daily opened before the zone was moved west."""
    now = clock.now()
    local = day_of(now)
    later = [(local + timedelta(days=ahead)).isoformat() for ahead in _DAYS_AHEAD]
    opened = [date.fromisoformat(race) for race, at in _first_entries(later) if at <= now + _SLACK]
    return max([local, *opened])


@prepared
def _first_entries(races: list[str]) -> QuerySet[Any, tuple[str, datetime]]:
    entries = Entry.objects.filter(race__in=races, race__closed_at=None)
    return entries.values_list("race").annotate(Min("created_at"))

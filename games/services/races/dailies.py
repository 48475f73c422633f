"""Making each day's race, ahead of time where possible."""

import contextlib
import threading
from concurrent.futures import Future
from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Race
from games.runtime import workers
from games.services import deals, lookup
from games.solver.difficulty import GradedDeal, find_deal, target_for_weekday

_UNHURRIED_SECONDS = 30.0

# By day, and by whether somebody is waiting.
_searches: dict[tuple[date, bool], Future[GradedDeal]] = {}
_lock = threading.Lock()


def ensure_today() -> Race:
    """Today's race. On a first start this waits a few seconds for its deal."""
    day = timezone.localdate()
    if race := lookup.race(day.isoformat()):
        return race
    _store(day, _search(day, urgent=True))
    return Race.objects.get(day=day)


def prepare() -> None:
    """Take the next step towards having today's and tomorrow's races, without waiting."""
    first = timezone.localdate()
    days = [first, first + timedelta(days=1)]
    made = set(Race.objects.filter(day__in=days).values_list("day", flat=True))
    if day := next((day for day in days if day not in made), None):
        search = _search(day, urgent=day == first)
        if search.done():
            _store(day, search)


def _search(day: date, *, urgent: bool) -> Future[GradedDeal]:
    with _lock:
        if (day, urgent) not in _searches:
            worker = workers.DEALS if urgent else workers.BACKGROUND
            seconds = deals.URGENT_SECONDS if urgent else _UNHURRIED_SECONDS
            target = target_for_weekday(day.weekday())
            _searches[day, urgent] = worker.submit(find_deal, target, seconds)
        return _searches[day, urgent]


def _store(day: date, search: Future[GradedDeal]) -> None:
    try:
        race = deals.race_with(workers.wait(search))
        race.id, race.day = day.isoformat(), day
        # Of several processes that found a deal, the first to insert it makes the race.
        with contextlib.suppress(IntegrityError), transaction.atomic():
            race.save(force_insert=True)
    finally:
        with _lock:
            _searches.pop((day, True), None)
            _searches.pop((day, False), None)

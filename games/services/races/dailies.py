"""Making each day's race, ahead of time where possible."""

import contextlib
import threading
from concurrent.futures import Future
from datetime import date, timedelta

from django.db import IntegrityError, transaction

from games import clock
from games.models import Race
from games.runtime import workers
from games.services import days, deals, lookup
from games.solver.grades import GradedDeal, target_for_weekday
from games.solver.tasks import find_deal
from games.store.races.superseding import supersede

_UNHURRIED_SECONDS = 30.0

# By day, and by whether somebody is waiting.
_searches: dict[tuple[date, bool], Future[GradedDeal]] = {}
_lock = threading.Lock()


def ensure_today() -> Race:
    """Today's race. On a first start this waits a few seconds for its deal."""
    day = days.today()
    if race := _usable(day):
        return race
    _store(day, _search(day, urgent=True))
    return Race.objects.get(id=day.isoformat())


def prepare() -> None:
    """Take the next step towards having today's and tomorrow's races, without waiting."""
    first = days.today()
    day = first + timedelta(days=1) if _usable(first) else first
    if not lookup.race(day.isoformat()):
        search = _search(day, urgent=day == first)
        if search.done():
            _store(day, search)


def _usable(today: date) -> Race | None:
    """A race that closed in the future was closed by a wrong clock, and its deal is public."""
    race = lookup.race(today.isoformat())
    if race is None or not race.closed_at or race.closed_at <= clock.now():
        return race
    with transaction.atomic():
        closed = Race.objects.select_for_update().filter(id=race.id).exclude(closed_at=None)
        for each in closed:
            supersede(each)
    return lookup.race(today.isoformat())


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

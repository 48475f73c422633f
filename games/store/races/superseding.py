"""Making way for a new deal on a day whose daily a wrong clock showed or closed too soon."""

import logging
from string import ascii_letters

from games import clock
from games.models import Race
from games.store import locks
from games.store.races import league_results

logger = logging.getLogger(__name__)


def supersede(race: Race) -> None:
    """Move a locked daily, with all that was played in it, to another id. It takes no entries."""
    date, now = race.id, clock.now()
    taken = set(Race.objects.filter(day=race.day).values_list("id", flat=True))
    race.id = next(id for letter in ascii_letters if (id := f"{date}-{letter}") not in taken)
    race.entries_end_at = min(race.entries_end_at, now)
    race.closed_at = race.closed_at and min(race.closed_at, now)
    race.save(force_insert=True)
    old = Race.objects.get(id=date)
    locks.lock_running(old.games.all())
    rows = (old.games, old.events, old.entries, old.peeks, old.results, old.marks)
    moved = sum(each.update(race=race) for each in (*rows, old.league_results))
    league_results.revise(race.league_results.values_list("league", flat=True).distinct())
    old.delete()
    if not moved:
        race.delete()
    logger.warning("The daily of %s was shown or closed too soon, and gets a new deal", date)

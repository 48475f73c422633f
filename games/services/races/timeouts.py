"""Ending the games whose time is up, at their own limit or because time was called."""

import contextlib
import logging
from datetime import datetime, timedelta

from django.db import IntegrityError

from games import clock, metrics
from games.engine.errors import Refusal
from games.engine.game import evolve, time_out
from games.models import Game, Race
from games.runtime import bus
from games.store import locks
from games.store.games import cache, load
from games.store.games.append import Append, commit
from games.store.games.derived import cut_short
from games.store.outages import pulse

logger = logging.getLogger(__name__)

_AT_ONCE = 1000
_MILLISECOND = timedelta(milliseconds=1)

# Games whose events are damaged. They cannot end, and no race waits for them.
unreadable: set[str] = set()


def call_time(race: Race, ends_at: datetime) -> None:
    """With the race's row locked. A later call can bring the end nearer, but not put it off."""
    race.ends_at = min(ends_at, race.ends_at or ends_at)
    race.entries_end_at = min(race.entries_end_at, clock.now())
    race.save(update_fields=["ends_at", "entries_end_at"])
    later = Game.objects.filter(race=race, deadline__gt=race.ends_at)
    locks.lock_running(later)
    later.update(deadline=race.ends_at)
    bus.on_commit(bus.race_topic(race.id), bus.veil_topic(race.id))


def store_overdue(race: Race | None = None) -> None:
    """Time out the overdue games of one race, or of all."""
    now = clock.now()
    pulse.keep()
    games = Game.objects.filter(deadline__lte=now).exclude(id__in=list(unreadable)).defer("track")
    overdue = (games.filter(race=race) if race else games)[:_AT_ONCE]
    changes = [change for game in overdue if (change := _time_out(game, now))]
    changes.sort(key=lambda change: change.after.id)
    try:
        _store(changes)
    except IntegrityError:
        # A game that someone else moved or timed out first is left for the next sweep.
        for change in changes:
            with contextlib.suppress(IntegrityError):
                _store([change])


def _time_out(row: Game, now: datetime) -> Append | None:
    try:
        game = load.latest([row])[row.id]
    except (Refusal, LookupError, TypeError, ValueError) as fault:
        # One damaged game must not hold up the others.
        unreadable.add(row.id)
        logger.error("Game %s cannot be read (%r). Run `rankfile verify`.", row.id, fault)
        return None
    limited = cut_short(game.state, game.counts_from, game.deadline)
    events = time_out(limited, (now - game.counts_from) // _MILLISECOND)
    if not events:
        return None
    state = evolve(game.state, events[0])
    at = game.counts_from + state.elapsed_ms * _MILLISECOND
    return Append(game.state, events, game._replace(state=state), at)


def _store(changes: list[Append]) -> None:
    if changes:
        commit(changes)
        metrics.EVENTS.inc(len(changes))
    for before, _, after, _ in changes:
        cache.put(after)
        bus.publish_move(after.id, after.race_id, before, [after.state])

"""Group commit: one thread puts every waiting append into one transaction."""

import asyncio
import contextlib
import logging
import threading
import time
from collections import defaultdict
from functools import cache as once
from queue import SimpleQueue

from django.db import IntegrityError, connection

from games import metrics
from games.db.connections import FAULTS, recover
from games.engine.errors import Unavailable
from games.store.games import cache
from games.store.games.append import Append, commit
from games.store.outages import pulse

logger = logging.getLogger(__name__)

# Longer than a commit waits for SQLite's lock, or for PostgreSQL's answer.
STUCK_SECONDS = 20.0
# A commit costs the CPU of several moves. Once moves queue, commits begin at least this far apart.
_CROWDED_SECONDS = 0.01


class SeqTaken(Exception):
    """Another append reached the game first, or time was called on it or given back."""


_Job = tuple[Append, "asyncio.Future[None]"]
_Outcome = tuple["asyncio.Future[None]", type[Exception] | None]

_waiting = SimpleQueue[list[_Job]]()
_gathering: dict[asyncio.AbstractEventLoop, list[_Job]] = {}
_busy_since: float | None = None


def append(change: Append) -> "asyncio.Future[None]":
    """Resolves once the events are durable; fails with `SeqTaken` or `Unavailable`."""
    loop = asyncio.get_running_loop()
    future = loop.create_future()
    if loop not in _gathering:
        # The commands of one turn of the loop go over together, which wakes the thread once.
        _gathering[loop] = []
        loop.call_soon(_hand_over, loop)
    _gathering[loop].append((change, future))
    return future


async def keep_pulse() -> None:
    """Asked from the loop and done by the thread, since a move needs both of them to be stored."""
    if pulse.is_due():
        _start()
        _waiting.put([])


def trouble() -> str | None:
    """What keeps the thread from storing moves, if anything does."""
    if _writer.ident and not _writer.is_alive():
        return "The thread that stores moves has died. Restart the server."
    if (since := _busy_since) and time.monotonic() - since > STUCK_SECONDS:
        return "The thread that stores moves is stuck. Check the database and its disk."
    return None


def _hand_over(loop: asyncio.AbstractEventLoop) -> None:
    _start()
    _waiting.put(_gathering.pop(loop))


@once
def _start() -> None:
    _writer.start()


def _run() -> None:
    global _busy_since
    connection.goes_first = True  # type: ignore[attr-defined]
    while True:
        _busy_since = None
        jobs = _waiting.get()
        began = _busy_since = time.monotonic()
        while not _waiting.empty():
            jobs += _waiting.get()
        jobs.sort(key=lambda job: job[0].after.id)

        by_loop = defaultdict(list)
        for outcome in _write(jobs):
            by_loop[outcome[0].get_loop()].append(outcome)
        for loop, outcomes in by_loop.items():
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(_resolve, outcomes)
        if len(jobs) > 1:
            time.sleep(max(0, began + _CROWDED_SECONDS - time.monotonic()))


_writer = threading.Thread(target=_run, name="writer", daemon=True)


def _write(jobs: list[_Job]) -> list[_Outcome]:
    appends = [change for change, _ in jobs]
    failure: type[Exception] | None = None
    try:
        pulse.keep()
        if appends:
            with metrics.COMMIT_SECONDS.time():
                commit(appends)
    except IntegrityError:
        if len(jobs) > 1:
            # Halving finds the one at fault in far fewer commits than trying each alone.
            middle = len(jobs) // 2
            return _write(jobs[:middle]) + _write(jobs[middle:])
        failure = SeqTaken
    except FAULTS as fault:
        pulse.doubt()
        recover(fault)
        failure = Unavailable
    except Exception:
        logger.exception("A commit failed")
        failure = Unavailable
    else:
        for change in appends:
            cache.put(change.after)
        metrics.EVENTS.inc(sum(len(change.events) for change in appends))
    return [(future, failure) for _, future in jobs]


def _resolve(outcomes: list[_Outcome]) -> None:
    for future, failure in outcomes:
        if future.cancelled():
            continue
        if failure:
            future.set_exception(failure())
        else:
            future.set_result(None)

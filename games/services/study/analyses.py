"""The coach's analyses: each is worked out in the background, a slice at a time, and stored."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db.models import Q

from games import clock
from games.engine.errors import RateLimited, Refusal
from games.messages import games as shapes
from games.models import Analysis, Game
from games.runtime import limits, workers
from games.services import veil
from games.services.visitors import Visitor
from games.solver.coach.inquiry import VERSION, Inquiry
from games.store import load
from games.store.connections import guarded

logger = logging.getLogger(__name__)

# A claim that has not been renewed for this long is taken to have died with its process.
_CLAIM = timedelta(seconds=20)

# Places in the queue, first to last: one game of each player's own, more of their own, and others.
_OWN, _MORE_OWN, _OTHER = range(3)
# How long the queue may be for a game to join it, in each of those places.
_ROOM = (32, 8, 8)


@dataclass
class _Job:
    game_id: str
    player_id: str
    place: int
    inquiry: Inquiry | None = None


_jobs: dict[str, _Job] = {}
_lock = threading.Lock()
_driver = ThreadPoolExecutor(1, thread_name_prefix="coach")


def analysis(visitor: Visitor, game: Game) -> shapes.Analysis | shapes.Working:
    veil.require_whole_deck(game, visitor.id)
    row = Analysis.objects.filter(game=game, version__gte=VERSION).first()
    if row and row.done:
        return shapes.Analysis(mistakes=row.mistakes, sound=row.sound, version=row.version)
    with _lock:
        if game.id not in _jobs and row and clock.now() - row.claimed_at < _CLAIM:
            return shapes.Working(progress=row.progress, ahead=0)
        job = _enqueue(visitor, game)
        progress = job.inquiry.progress if job.inquiry else 0
        return shapes.Working(progress=progress, ahead=_in_order().index(job))


def is_stored(game: Game) -> bool:
    return Analysis.objects.filter(game=game, done=True).exists()


def _enqueue(visitor: Visitor, game: Game) -> _Job:
    place = _OTHER
    if game.player_id == visitor.id:
        served = any((j.player_id, j.place) == (visitor.id, _OWN) for j in _jobs.values())
        place = _MORE_OWN if served else _OWN
    if job := _jobs.get(game.id):
        job.place = min(job.place, place)
        return job
    if len(_jobs) >= _ROOM[place]:
        raise RateLimited("The coach is busy. Try again in a few seconds.", 10)
    visitor.spend(limits.SEARCHES)
    _jobs[game.id] = job = _Job(game.id, game.player_id, place)
    _driver.submit(_drive)
    return job


def _in_order() -> list[_Job]:
    return sorted(_jobs.values(), key=lambda job: job.place)


def _drive() -> None:
    """Give the worker a slice of whichever game is first, until none is left."""
    while True:
        with _lock:
            if not _jobs:
                return
            job = _in_order()[0]
        try:
            finished = guarded(_advance, job)
        except Exception as fault:
            # The server may be stopping, so start nothing more. Whoever still waits asks again.
            level = logging.INFO if isinstance(fault, Refusal) else logging.ERROR
            logger.log(level, "The analysis of game %s was cut short: %r", job.game_id, fault)
            with _lock:
                _jobs.clear()
            guarded(Analysis.objects.filter(game_id=job.game_id, done=False).delete)
            return
        if finished:
            with _lock:
                del _jobs[job.game_id]


def _advance(job: _Job) -> bool:
    """True once nothing is left to do."""
    if job.inquiry is None:
        if not _claim(job.game_id):
            return True
        job.inquiry = workers.wait(workers.COACH.submit(Inquiry, *load.history(job.game_id)))
        return False
    job.inquiry = inquiry = workers.wait(workers.COACH.submit(Inquiry.advanced, job.inquiry))
    row = Analysis.objects.filter(game_id=job.game_id, version=VERSION, done=False)
    if inquiry.done:
        row.update(done=True, progress=100, **asdict(inquiry.analysis()))
        return True
    return not row.update(claimed_at=clock.now(), progress=inquiry.progress)


def _claim(game_id: str) -> bool:
    """False if another process has done the work, or is doing it."""
    now = clock.now()
    fresh = {"version": VERSION, "done": False, "claimed_at": now, "progress": 0}
    _, created = Analysis.objects.get_or_create(game_id=game_id, defaults=fresh)
    free = Q(version__lt=VERSION) | Q(done=False, claimed_at__lte=now - _CLAIM)
    return created or bool(Analysis.objects.filter(free, game_id=game_id).update(**fresh))

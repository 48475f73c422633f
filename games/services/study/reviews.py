"""Reviews: each is worked out once, in the background, and stored."""

import logging
import threading
from concurrent.futures import BrokenExecutor, Future
from datetime import timedelta

from games import clock
from games.engine.errors import Refusal
from games.messages import games as shapes
from games.models import Game, Review
from games.runtime import limits, workers
from games.services import veil
from games.services.visitors import Visitor
from games.solver import review as solver
from games.store import load
from games.store.connections import THREADS, guarded

logger = logging.getLogger(__name__)

# After this, another process's claim is taken to have died with it.
_CLAIM = timedelta(seconds=90)

_running: set[str] = set()
_lock = threading.Lock()


def review(visitor: Visitor, game: Game) -> shapes.Review | None:
    """The review, or None while it is being worked out."""
    veil.require_whole_deck(game, visitor.id)
    row = Review.objects.filter(game=game).first()
    if row and row.done:
        return {
            "winnable_until": row.winnable_until,
            "winning_line": row.winning_line,
            "lost_from": row.lost_from,
        }
    if row is None or clock.now() - row.claimed_at > _CLAIM:
        with _lock:
            if game.id in _running:
                return None
            _running.add(game.id)
        try:
            _begin(visitor, game, row)
        except BaseException:
            _running.discard(game.id)
            raise
    return None


def _begin(visitor: Visitor, game: Game, stale: Review | None) -> None:
    workers.BACKGROUND.require_room()
    visitor.spend(limits.SEARCHES)
    if stale:
        Review.objects.filter(game=game, done=False, claimed_at=stale.claimed_at).delete()
    _, claimed = Review.objects.get_or_create(game=game, defaults={"claimed_at": clock.now()})
    if not claimed:
        _running.discard(game.id)
        return
    try:
        search = workers.BACKGROUND.submit(solver.review, *load.history(game.id))
    except Refusal:
        _release(game.id)
        raise
    search.add_done_callback(lambda _: THREADS.submit(guarded, _finish, game.id, search))


def _finish(game_id: str, search: Future[solver.Review]) -> None:
    try:
        if fault := search.exception():
            level = logging.INFO if isinstance(fault, BrokenExecutor) else logging.ERROR
            logger.log(level, "The review of game %s was cut short: %r", game_id, fault)
            _release(game_id)
            return
        found = search.result()
        Review.objects.update_or_create(
            game_id=game_id,
            defaults={
                "claimed_at": clock.now(),
                "done": True,
                "winnable_until": found.winnable_until,
                "winning_line": found.winning_line,
                "lost_from": found.lost_from,
            },
        )
    finally:
        _running.discard(game_id)


def _release(game_id: str) -> None:
    Review.objects.filter(game_id=game_id, done=False).delete()

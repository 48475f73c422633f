"""Keeping a winnable deal of each grade ready."""

import contextlib
import threading
from concurrent.futures import Future

from games.engine.deals import deck_of
from games.engine.errors import RateLimited
from games.models import Race
from games.runtime import workers
from games.solver.difficulty import GradedDeal, find_deal, target_for_grade

# CPU time for a search that somebody is waiting on.
URGENT_SECONDS = 2.5

_ready: dict[str | None, Future[GradedDeal]] = {}
_lock = threading.Lock()


def winnable(grade: str | None = None) -> GradedDeal:
    """A deal that has been proved winnable, of the given grade or of any."""

    def search() -> Future[GradedDeal]:
        target = target_for_grade(grade) if grade else None
        return workers.DEALS.submit(find_deal, target, URGENT_SECONDS)

    with _lock:
        mine = _ready.pop(grade, None)
        if mine is None or (mine.done() and mine.exception()):
            mine = search()
        # A busy solver can refuse the spare, and this visitor still gets theirs.
        with contextlib.suppress(RateLimited):
            _ready[grade] = search()
    return workers.wait(mine)


def race_with(deal: GradedDeal) -> Race:
    """An unsaved race on the deal."""
    return Race(
        deal=deal.number,
        deck=" ".join(deck_of(deal.number)),
        winning_line=" ".join(deal.line),
        grade=deal.grade,
        win_rate=deal.win_rate,
    )

"""Refilling the stock of graded deals."""

from concurrent.futures import Future

from games.runtime import workers
from games.services import deals
from games.solver.grades import GradedDeal, target_for_grade
from games.solver.tasks import find_deal

# One short search at a time, so that a review waits for little.
_search: Future[GradedDeal] | None = None


def step() -> None:
    """Store the deal that has been found and start on the next, without waiting."""
    global _search
    if _search and _search.done():
        found, _search = _search, None
        deals.stock(workers.wait(found))
    if not _search and (grade := deals.scarcest()):
        target = target_for_grade(grade)
        _search = workers.BACKGROUND.submit(find_deal, target, deals.URGENT_SECONDS)

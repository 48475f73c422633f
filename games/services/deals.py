"""Winnable deals of each grade, from a stock in the database."""

import contextlib
import random

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count

from games.engine.deals import deck_of
from games.models import Race, StockedDeal
from games.runtime import workers
from games.solver.grades import GRADES, GradedDeal, target_for_grade
from games.solver.tasks import find_deal

# CPU time for a search that somebody is waiting on.
URGENT_SECONDS = 2.5
# About how often random deals have each of `GRADES`.
_SHARES = (7, 2, 1)


def winnable(grade: str | None = None) -> GradedDeal:
    """A deal that has been proved winnable, of the given grade or of any. Nobody else gets it."""
    for wanted in [grade] if grade else [*random.choices(GRADES, _SHARES), *GRADES]:
        if deal := _take(wanted):
            return deal
    target = target_for_grade(grade) if grade else None
    return workers.DEALS.run(find_deal, target, URGENT_SECONDS)


def _take(grade: str) -> GradedDeal | None:
    with transaction.atomic():
        unclaimed = StockedDeal.objects.select_for_update(skip_locked=True)
        if not (row := unclaimed.filter(grade=grade).first()):
            return None
        row.delete()
    return GradedDeal(row.deal, tuple(row.winning_line.split()), row.win_rate, row.grade)


def scarcest() -> str | None:
    """The grade that the stock has least of, unless it is full."""
    counts = dict(StockedDeal.objects.values_list("grade").annotate(Count("id")))
    grade = min(GRADES, key=lambda grade: counts.get(grade, 0))
    return grade if counts.get(grade, 0) < settings.RANKFILE_DEAL_STOCK else None


def stock(deal: GradedDeal) -> None:
    """Keep the deal, if its grade has room."""
    taken = set(StockedDeal.objects.filter(grade=deal.grade).values_list("slot", flat=True))
    if free := set(range(settings.RANKFILE_DEAL_STOCK)) - taken:
        # Another process may have just filled the slot.
        with contextlib.suppress(IntegrityError), transaction.atomic():
            StockedDeal.objects.create(
                grade=deal.grade,
                slot=min(free),
                deal=deal.number,
                winning_line=" ".join(deal.line),
                win_rate=deal.win_rate,
            )


def race_with(deal: GradedDeal) -> Race:
    """An unsaved race on the deal."""
    return Race(
        deal=deal.number,
        deck=" ".join(deck_of(deal.number)),
        winning_line=" ".join(deal.line),
        grade=deal.grade,
        win_rate=deal.win_rate,
    )

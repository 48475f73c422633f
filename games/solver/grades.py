"""What a deal's grade means, and the grade that each weekday's daily should have."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.deals import LAST_DEAL

GRADES = ("easy", "medium", "hard")
PLAYS = 20

_FIRST_DEAL = 10**19


class Band(NamedTuple):
    """A range of wins out of `PLAYS`, both ends included."""

    fewest: int
    most: int


_GRADE_BANDS = {"easy": Band(16, 20), "medium": Band(7, 15), "hard": Band(0, 6)}
_WEEK = (Band(19, 20), Band(16, 18), Band(13, 15), Band(10, 12), Band(7, 9), Band(3, 6), Band(0, 2))


@dataclass(frozen=True)
class GradedDeal:
    number: str
    line: tuple[str, ...]
    win_rate: float
    grade: str


def grade_of(win_rate: float) -> str:
    return next(grade for grade in GRADES if win_rate >= _GRADE_BANDS[grade].fewest / PLAYS)


def target_for_weekday(weekday: int) -> Band:
    """From Monday (0), the easiest, to Sunday (6)."""
    return _WEEK[weekday]


def target_for_grade(grade: str) -> Band:
    return _GRADE_BANDS[grade]


def random_deal() -> str:
    """A 20-digit deal number that nobody can guess."""
    return str(_FIRST_DEAL + secrets.randbelow(LAST_DEAL - _FIRST_DEAL))

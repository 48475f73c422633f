"""Grades deals by how often the honest bot wins them, and finds winnable deals of a grade."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from random import Random
from time import process_time
from typing import NamedTuple

from games.engine.deals import LAST_DEAL, deck_of
from games.engine.moves import STOCK
from games.engine.position import Position, deal
from games.solver.codes import ALL_HOME
from games.solver.judgement import cost
from games.solver.outline import Outline, secrets_of
from games.solver.planning import plan
from games.solver.search import collector_paused, solve

GRADES = ("easy", "medium", "hard")
PLAYS = 20

_FIRST_DEAL = 10**19
# A deal that takes longer to solve is passed over.
_SOLVE_SECONDS = 0.3
# What is kept back from a budget, to finish grading the most promising deal.
_RESERVE_SECONDS = 0.4
# How far a randomised play may misjudge an outline, in the units of `judgement.cost`.
_WHIM = 30.0
# A beta distribution fitted to the win rates of 800 random deals. Most are nearly always won.
_PRIOR_WINS, _PRIOR_LOSSES = 0.9, 0.23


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


@collector_paused()
def find_deal(
    target: Band | None, seconds: float, numbers: Iterator[str] | None = None
) -> GradedDeal:
    """A winnable deal in the band, or the nearest found in about `seconds` of CPU time.

    However small the budget, it goes on until it has one deal that is fully graded and solved.
    """
    deadline = process_time() + seconds - _RESERVE_SECONDS
    band = target or Band(0, PLAYS)
    numbers = numbers or iter(random_deal, None)
    # Deals are plentiful, so it pays to drop one that is half as promising as the next will be.
    worth_playing = _chance(band, 0, 0) / 2
    others: list[_Trial] = []
    while process_time() < deadline:
        trial = _Trial(next(numbers))
        while trial.plays < PLAYS and trial.chance(band) >= worth_playing:
            trial.play()
        if trial.chance(band) < worth_playing:
            others.append(trial)
        elif found := trial.conclude():
            return found

    grade = target_for_grade(grade_of(band.fewest / PLAYS))
    others.sort(key=lambda trial: trial.chance(grade) + trial.chance(band))
    while not (found := (others.pop() if others else _Trial(next(numbers))).conclude()):
        pass
    return found


@cache
def _chance(band: Band, wins: int, plays: int) -> float:
    """How likely a deal that has begun like this is to end in the band."""
    if plays == PLAYS:
        return band.fewest <= wins <= band.most
    win = (wins + _PRIOR_WINS) / (plays + _PRIOR_WINS + _PRIOR_LOSSES)
    return win * _chance(band, wins + 1, plays + 1) + (1 - win) * _chance(band, wins, plays + 1)


def random_deal() -> str:
    """A 20-digit deal number that nobody can guess."""
    return str(_FIRST_DEAL + secrets.randbelow(LAST_DEAL - _FIRST_DEAL))


@dataclass
class _Trial:
    """A deal part of the way through its plays."""

    number: str
    plays: int = 0
    wins: int = 0
    position: Position = field(init=False)

    def __post_init__(self) -> None:
        self.position = deal(deck_of(self.number))

    def play(self) -> None:
        self.wins += wins_play(self.position, seed=self.plays)
        self.plays += 1

    def chance(self, band: Band) -> float:
        return _chance(band, self.wins, self.plays)

    def conclude(self) -> GradedDeal | None:
        line = solve(self.position, _SOLVE_SECONDS).line
        if not line:
            return None
        while self.plays < PLAYS:
            self.play()
        return GradedDeal(self.number, line, self.wins / PLAYS, grade_of(self.wins / PLAYS))


def wins_play(position: Position, seed: int) -> bool:
    """Whether the honest bot wins when chance sways its judgement."""
    chance = Random(seed).random

    def judge(outline: Outline) -> float:
        return cost(outline) + _WHIM * chance()

    outline, hidden = Outline(position), secrets_of(position)
    while steps := plan(outline, judge):
        for step in steps:
            outline = outline.after(step, hidden)
            if step.source <= STOCK:
                break  # A card was turned up, so the plan is out of date.
    return outline.home == ALL_HOME

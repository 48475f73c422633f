"""Grades deals by how often the honest bot wins them, and finds winnable deals of a grade."""

import secrets
from dataclasses import dataclass
from math import inf
from random import Random
from time import process_time
from typing import NamedTuple

from games.engine.deals import LAST_DEAL, deck_of
from games.engine.moves import WASTE
from games.engine.position import Position, deal
from games.solver.codes import ALL_HOME
from games.solver.judgement import cost
from games.solver.outline import Outline, secrets_of
from games.solver.planning import plan
from games.solver.search import solve

GRADES = ("easy", "medium", "hard")
PLAYS = 20

_FIRST_DEAL = 10**19
_SOLVE_SECONDS = 0.5
# How far a randomised play may misjudge an outline, in the units of `judgement.cost`.
_WHIM = 12.0


class Band(NamedTuple):
    """A range of wins out of `PLAYS`, both ends included."""

    fewest: int
    most: int

    def distance(self, wins: int) -> int:
        return max(self.fewest - wins, wins - self.most, 0)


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


def find_deal(target: Band | None, seconds: float) -> GradedDeal:
    deadline = process_time() + seconds
    band = target or Band(0, PLAYS)
    best = None
    while True:
        number = str(_FIRST_DEAL + secrets.randbelow(LAST_DEAL - _FIRST_DEAL))
        position = deal(deck_of(number))
        solution = solve(position, _SOLVE_SECONDS)
        if solution.line:
            wins = sum(wins_play(position, seed) for seed in range(PLAYS))
            if best is None or band.distance(wins) < best[0]:
                best = (
                    band.distance(wins),
                    GradedDeal(number, solution.line, wins / PLAYS, grade_of(wins / PLAYS)),
                )
        if best and (best[0] == 0 or process_time() > deadline):
            return best[1]


def wins_play(position: Position, seed: int) -> bool:
    """Whether the honest bot wins when chance sways its judgement a little."""
    chance = Random(seed).random

    def judge(outline: Outline) -> float:
        return cost(outline) + _WHIM * chance()

    outline, hidden = Outline(position), secrets_of(position)
    while steps := plan(outline, judge):
        for step in steps:
            outline = outline.after(step, hidden)
            if step.source < WASTE:
                break  # A card was turned up, so the plan is out of date.
    return outline.home == ALL_HOME

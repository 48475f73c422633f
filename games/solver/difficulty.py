"""Grades deals by how often a quick player wins them, and finds winnable deals of a grade."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from time import process_time

from games.engine.deals import deck_of
from games.engine.position import Position, deal
from games.solver.grades import PLAYS, Band, GradedDeal, grade_of, random_deal, target_for_grade
from games.solver.layout import layout_of
from games.solver.planning import wins_on_a_whim
from games.solver.search import solve

# A deal that takes longer to solve is passed over.
_SOLVE_SECONDS = 0.3
# What is kept back from a budget, to finish grading the most promising deal.
_RESERVE_SECONDS = 0.1
# How far a randomised play may misjudge an outline, in the units of `judgement.cost`.
_WHIM = 55.0
# A beta distribution fitted to the win rates of 800 random deals. Most are nearly always won.
_PRIOR_WINS, _PRIOR_LOSSES = 0.9, 0.23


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
    """Whether the quick player wins when chance sways their judgement."""
    return wins_on_a_whim(layout_of(position), _WHIM, seed)

"""How much likelier one way of playing on is to win than another, by pairs of rollouts."""

from collections.abc import Sequence
from math import sqrt

from games.solver.core.trials import compare
from games.solver.layout import Layout, Step
from games.solver.model import bench


class Sample:
    """Each pair shuffles the layout's blanks, and is judged by the model after so many `turns`.

    The shuffles are numbered from `seed`, so the same question always gets the same answer.
    """

    def __init__(
        self, known: Layout, one: Sequence[Step], other: Sequence[Step], turns: int, seed: int = 0
    ) -> None:
        self._known, self._ways = known, (known.numbers(one), known.numbers(other))
        self._turns, self._seed = turns, seed
        self._sum = self._squares = 0.0
        # Work is counted in turns of the stock that a pair was played for.
        self.pairs = self.work = 0

    @property
    def mean(self) -> float:
        return self._sum / self.pairs

    def error(self, doubt: float = 0.0) -> float:
        """The standard error, had one more pair differed by `doubt`: a few can agree by chance."""
        return sqrt(max(self._squares - self._sum**2 / self.pairs, 0) + doubt**2) / self.pairs

    def extend(self, pairs: int) -> None:
        seeds = self._seed + self.pairs, self._seed + self.pairs + pairs
        total, squares, work = compare(bench(), *self._known, self._ways, self._turns, seeds)
        self._sum, self._squares = self._sum + total, self._squares + squares
        self.pairs, self.work = self.pairs + pairs, self.work + work

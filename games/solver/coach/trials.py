"""What a choice cost: the bot plays on from it and from its own, on the same shuffles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from math import sqrt
from random import Random

from games.solver.chance import estimate
from games.solver.coach.choices import Choice, shuffles
from games.solver.judgement import cost
from games.solver.outline import Outline, Secrets, Step
from games.solver.rollouts import is_open, play_on, searched

# The model is asked after every so many turns, and a pair stops once it is this sure of both.
_ASK_EVERY, _SURE = 4, 0.05
# Work is counted in outlines judged. An estimate, and an outline searched, take this many.
_ESTIMATE_WORK, _SEARCH_WORK = 14, 2


@dataclass
class Sample:
    """The win chance given up, in pairs of rollouts that each stop after so many `turns`."""

    choice: Choice
    turns: int
    pairs: int = 0
    work: int = 0
    _sum: float = 0
    _squares: float = 0

    @property
    def mean(self) -> float:
        return self._sum / self.pairs

    @property
    def error(self) -> float:
        """The standard error. Half a loss is added in, since a few pairs can agree by chance."""
        spread = self._squares - self._sum**2 / self.pairs + 0.25
        return sqrt(spread) / self.pairs

    def bound(self, errors: float) -> float:
        return self.mean + errors * self.error

    def extend(self, pairs: int) -> None:
        choice = self.choice
        assert choice.played
        start = Outline(choice.position)
        random = Random(f"{choice.seq} {self.turns} {self.pairs}")
        for secrets in islice(shuffles(choice.position, random), pairs):
            lines = (
                self._turns(start, each, secrets) for each in (choice.advised, [choice.played])
            )
            loss = self._difference(*lines)
            self._sum += loss
            self._squares += loss**2
        self.pairs += pairs

    def _difference(self, better: Iterator[Outline], played: Iterator[Outline]) -> float:
        # Each line gives an outline for every turn of the stock, and then its last.
        for turn, (one, other) in enumerate(zip(better, played, strict=True), 1):
            if one.key() == other.key():
                return 0
            if one.stock and not turn % _ASK_EVERY:
                self.work += 2 * _ESTIMATE_WORK
                chances = estimate(one), estimate(other)
                if turn >= self.turns or max(chances) < _SURE or min(chances) > 1 - _SURE:
                    return chances[0] - chances[1]
        return self._wins(one) - self._wins(other)

    def _turns(self, start: Outline, steps: Iterable[Step], secrets: Secrets) -> Iterator[Outline]:
        stock, opening = start.stock, []
        for step in steps:
            opening.append(start := start.after(step, secrets))
        for outline in chain(opening, play_on(start, secrets, self._judge)):
            self.work += 1
            if outline.stock < stock:
                stock = outline.stock
                yield outline
        yield outline

    def _wins(self, last: Outline) -> bool:
        if not is_open(last):
            return False
        verdict, outlines = searched(last)
        self.work += _SEARCH_WORK * outlines
        return verdict == "won"

    def _judge(self, outline: Outline) -> float:
        self.work += 1
        return cost(outline)

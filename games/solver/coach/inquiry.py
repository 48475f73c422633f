"""Spends a fixed amount of work on a game's doubtful moves, and names those that it confirms.

Work is counted in outlines and the shuffles are seeded, so the same cards shown and moves made
always get the same analysis. It comes in slices, between which an inquiry can wait its turn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine.events import Dealt, Event
from games.solver.coach.choices import choices
from games.solver.coach.reasons import explain
from games.solver.coach.trials import Sample
from games.solver.outline import Step
from games.solver.search import collector_paused

# Raise it with any change here, in the bot or in the model that would change an analysis.
VERSION = 1

WORK = 1_500_000
_SLICE = 120_000
MOST_MISTAKES = 3
# The least win chance that a mistake gives up.
MISTAKE = 0.03

# Short rollouts rank the moves, with part of the work. Only long ones, made afresh, can name one.
_SHORT, _LONG = 8, 24
_RANKING = 0.2
_FIRST_PAIRS, _PAIRS, _FEWEST_PAIRS = 6, 10, 60
# Standard errors: by which a move must clear `MISTAKE` to be named, and to need no more pairs.
_NAMED, _SETTLED = 1.3, 2.5
# The standard errors at which a cost is exact enough to show, and not worth narrowing at all.
_SHOWN_ERROR, _LEAST_ERROR = 0.025, 0.006


@dataclass(frozen=True)
class Mistake:
    seq: int
    played: str
    better: tuple[str, ...]
    cost: int
    point: int
    reason: str


@dataclass(frozen=True)
class Analysis:
    mistakes: tuple[Mistake, ...]
    # The moves that the bot agrees with, or that rollouts cleared.
    sound: tuple[int, ...]


@dataclass
class _Doubt:
    short: Sample
    long: Sample

    @property
    def best(self) -> Sample:
        return self.long if self.long.pairs >= _FEWEST_PAIRS else self.short

    @property
    def named(self) -> bool:
        return self.best is self.long and self.long.bound(-_NAMED) > MISTAKE

    @property
    def settled(self) -> bool:
        best = self.best
        if best is self.short:
            return best.bound(_SETTLED) < MISTAKE
        if best.bound(-_SETTLED) > MISTAKE:
            return best.error < _SHOWN_ERROR
        return best.bound(_NAMED) < MISTAKE or best.error < _LEAST_ERROR


class Inquiry:
    def __init__(self, dealt: Dealt, events: Sequence[Event], work: int = WORK) -> None:
        self.done = False
        self._work = work
        self._agreed: list[int] = []
        self._doubts: list[_Doubt] = []
        for choice in choices(dealt, events):
            if choice.advised:
                self._doubts.append(_Doubt(Sample(choice, _SHORT), Sample(choice, _LONG)))
            else:
                self._agreed.append(choice.seq)

    @property
    def progress(self) -> int:
        """From 0 to 99. It may be done before it gets far."""
        return min(100 * self._spent() // self._work, 99)

    @collector_paused()
    def advanced(self) -> "Inquiry":
        """Itself, a slice further on, so that a worker process can send it back."""
        pause = self._spent() + _SLICE
        while not self.done and self._spent() < pause:
            if sample := self._next():
                sample.extend(_PAIRS if sample.pairs else _FIRST_PAIRS)
            else:
                self.done = True
        return self

    def analysis(self) -> Analysis:
        mistakes = []
        for sample in _worst(doubt.long for doubt in self._doubts if doubt.named):
            better, point, reason = explain(choice := sample.choice)
            cost = round(100 * sample.mean)
            mistakes.append(Mistake(choice.seq, choice.action, better, cost, point, reason))
        cleared = [
            doubt.best.choice.seq
            for doubt in self._doubts
            if doubt.best.pairs and doubt.best.bound(1) < MISTAKE
        ]
        return Analysis(tuple(mistakes), tuple(sorted(self._agreed + cleared)))

    def _spent(self) -> int:
        return sum([doubt.short.work + doubt.long.work for doubt in self._doubts])

    def _next(self) -> Sample | None:
        """The sample that most deserves more pairs."""
        spent = self._spent()
        if spent >= self._work:
            return None
        if untried := [doubt.short for doubt in self._doubts if not doubt.short.pairs]:
            return untried[0]
        unsettled = [doubt for doubt in self._doubts if not doubt.settled]
        if spent < _RANKING * self._work:
            unranked = [d.short for d in unsettled if d.short.bound(-_SETTLED) < MISTAKE]
            if unranked:
                return max(unranked, key=lambda sample: sample.bound(4))
        worst = _worst(d.long for d in self._doubts if d.named and d.settled)
        if len(worst) == MOST_MISTAKES:
            unsettled = [d for d in unsettled if d.best.bound(_NAMED) > worst[-1].mean]
        return max(unsettled, key=lambda d: d.best.bound(1.5)).long if unsettled else None


def _worst(named: Iterable[Sample]) -> list[Sample]:
    """The costliest. A play that was missed several times between two turns counts once."""
    lessons: dict[tuple[int, Step], Sample] = {}
    for sample in sorted(named, key=lambda sample: -sample.mean):
        lessons.setdefault((len(sample.choice.position.stock), sample.choice.advised[-1]), sample)
    return list(lessons.values())[:MOST_MISTAKES]

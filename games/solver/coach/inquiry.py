"""Spends a fixed amount of work on a game's doubtful moves, and names those that it confirms.

Work is counted in turns of the stock and the shuffles are seeded, so the same cards shown and moves
made always get the same analysis. It comes in slices, between which an inquiry can wait its turn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine.events import Dealt, Event
from games.solver.chance import chance, rounded
from games.solver.coach.choices import Choice, choices
from games.solver.coach.reasons import explain
from games.solver.findings import Analysis, Mistake
from games.solver.layout import Step, layout_of
from games.solver.trials import Sample

WORK = 200_000
_SLICE = 25_000
MOST_MISTAKES = 3
# The least win chance that a mistake gives up.
MISTAKE = 0.03

# Short rollouts rank the moves, with part of the work. Only long ones, made afresh, can name one.
_SHORT, _LONG = 8, 24
_RANKING = 0.2
_FIRST_PAIRS, _PAIRS, _FEWEST_PAIRS = 12, 20, 80
# Standard errors: by which a move must clear `MISTAKE` to be named, and to need no more pairs.
_NAMED, _SETTLED = 2.0, 2.5
# The standard errors at which a cost is exact enough to show, and not worth narrowing at all.
_SHOWN_ERROR, _LEAST_ERROR = 0.025, 0.006
_DOUBT = 0.5


class _Trial(Sample):
    """The win chance that a choice gave up."""

    def __init__(self, choice: Choice, turns: int) -> None:
        assert choice.played
        seed = (choice.seq << 8 | turns) << 20
        super().__init__(layout_of(choice.position), choice.advised, [choice.played], turns, seed)
        self.choice = choice

    def bound(self, errors: float) -> float:
        return self.mean + errors * self.error(_DOUBT)


@dataclass
class _Doubt:
    short: _Trial
    long: _Trial

    @property
    def best(self) -> _Trial:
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
            return best.error(_DOUBT) < _SHOWN_ERROR
        return best.bound(_NAMED) < MISTAKE or best.error(_DOUBT) < _LEAST_ERROR


class Inquiry:
    def __init__(self, dealt: Dealt, events: Sequence[Event], work: int = WORK) -> None:
        self.done = False
        self._work = work
        self._agreed: list[int] = []
        self._doubts: list[_Doubt] = []
        for choice in choices(dealt, events):
            if choice.advised:
                self._doubts.append(_Doubt(_Trial(choice, _SHORT), _Trial(choice, _LONG)))
            else:
                self._agreed.append(choice.seq)

    @property
    def progress(self) -> int:
        """From 0 to 99. It may be done before it gets far."""
        return min(100 * self._spent() // self._work, 99)

    def advance(self) -> None:
        """By a slice."""
        pause = self._spent() + _SLICE
        while not self.done and self._spent() < pause:
            if sample := self._next():
                sample.extend(_PAIRS if sample.pairs else _FIRST_PAIRS)
            else:
                self.done = True

    def analysis(self) -> Analysis:
        mistakes = []
        for sample in _worst(doubt.long for doubt in self._doubts if doubt.named):
            better, point, why = explain(choice := sample.choice)
            mistakes.append(Mistake(choice.seq, choice.action, better, _cost(sample), point, why))
        mistakes.sort(key=lambda mistake: -mistake.cost)
        cleared = [
            doubt.best.choice.seq
            for doubt in self._doubts
            if doubt.best.pairs and doubt.best.bound(1) < MISTAKE
        ]
        return Analysis(tuple(mistakes), tuple(sorted(self._agreed + cleared)))

    def _spent(self) -> int:
        return sum([doubt.short.work + doubt.long.work for doubt in self._doubts])

    def _next(self) -> _Trial | None:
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


def _cost(trial: _Trial) -> int:
    """In points. A move cannot give up more than the chance that is shown before it."""
    shown = rounded(chance(layout_of(trial.choice.position).as_seen()))
    return min(round(100 * trial.mean), shown)


def _worst(named: Iterable[_Trial]) -> list[_Trial]:
    """The costliest. A play that was missed several times between two turns counts once."""
    lessons: dict[tuple[int, Step], _Trial] = {}
    for sample in sorted(named, key=lambda sample: -sample.mean):
        lessons.setdefault((len(sample.choice.position.stock), sample.choice.advised[-1]), sample)
    return list(lessons.values())[:MOST_MISTAKES]

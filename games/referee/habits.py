"""Weighs a player's choices by how little any habit explains them.

Two people with the same habits make the same moves, so a choice that keeps to a habit is no
evidence, whatever the habit is. A weight is in bits: how much longer the choice makes the shortest
account of the game so far. It depends on no later move, so the first part of a game weighs the same
however the game goes on.
"""

from collections import Counter
from math import log2

from games.engine.moves import Move
from games.engine.position import Position
from games.referee.kinds import GLANCES, Kind, favourites, kind_of

# Some slips are easy to make, so no one choice may count as rarer than this.
MOST_BITS = 5.0


class Habits:
    """Learns one game's habits as it is shown each move in turn."""

    def __init__(self) -> None:
        # How often a move of the first kind was preferred to one of the second.
        self._preferred: Counter[tuple[Kind, Kind]] = Counter()
        self._sources, self._targets = _Glance(), _Glance()

    def weigh(self, position: Position, move: Move, rivals: list[Move]) -> float:
        if not rivals:
            return 0
        kind = kind_of(position, move)
        kinds = [kind_of(position, other) for other in rivals]
        # One change of mind may go against several rivals, and is counted once.
        bits = max([self._prefer(kind, other) for other in set(kinds) - {kind}], default=0.0)

        alike = [other for other, its in zip(rivals, kinds, strict=True) if its == kind]
        sources = {other.source for other in alike} - {move.source}
        targets = {other.target for other in alike if other.source == move.source}
        if sources:
            bits += self._sources.pick(position, move.source, sources)
        if targets and position.columns[move.target].up:
            bits += self._targets.pick(position, move.target, targets)
        return min(bits, MOST_BITS)

    def _prefer(self, kind: Kind, other: Kind) -> float:
        same, opposite = self._preferred[kind, other], self._preferred[other, kind]
        self._preferred[kind, other] += 1
        return mixture(same + 1, opposite) - mixture(same, opposite)


class _Glance:
    """Learns how a player picks among columns that offer the same kind of move."""

    def __init__(self) -> None:
        self._picks = 0
        # For each habit, the picks that broke it, and the bits that name the columns then picked.
        self._broken = [0] * GLANCES
        self._naming = [0.0] * GLANCES
        self._at_random = self._shortest = 0.0

    def pick(self, position: Position, picked: int, passed: set[int]) -> float:
        self._picks += 1
        self._at_random += log2(len(passed) + 1)
        for habit, favourite in enumerate(favourites(position, {picked, *passed})):
            if favourite != picked:
                self._broken[habit] += 1
                self._naming[habit] += log2(len(passed))
        accounts = [
            mixture(self._picks - broken, broken) + naming
            for broken, naming in zip(self._broken, self._naming, strict=True)
            # Breaking a habit every time is no habit.
            if 2 * broken <= self._picks
        ]
        before = self._shortest
        self._shortest = max(before, min([self._at_random, *accounts]))
        return self._shortest - before


def mixture(these: int, those: int) -> float:
    """The bits that it takes to say in what order so many of two things came."""
    both = these + those
    return these * log2(both / these) + those * log2(both / those) if these and those else 0

"""Weighs a player's choices by how little any habit explains them.

Two people with the same habits make the same moves, so a choice that keeps to a habit is no
evidence, whatever the habit is. A weight is in bits: how much longer the choice makes the shortest
account of the game so far. It depends on no later move, so the first part of a game weighs the same
however the game goes on.
"""

from collections import Counter
from collections.abc import Callable
from math import log2

from games.engine.cards import IS_RED, RANK
from games.engine.moves import HOME, STOCK, WASTE, Move
from games.engine.position import Column, Position
from games.engine.rules import is_safe
from games.referee.rivals import card_of, rivals

# Some slips are easy to make, so no one choice may count as rarer than this.
_MOST_BITS = 5.0

# What may draw the eye to one column before another. Either end of each scale is a habit.
_SCALES: tuple[Callable[[int, Column], float], ...] = (
    lambda at, column: at,
    lambda at, column: abs(at - 4.5),
    lambda at, column: len(column.down),
    lambda at, column: len(column.down) or 4,
    lambda at, column: len(column.up),
    lambda at, column: RANK[column.up[0]],
)

_Kind = tuple[str, int]


class Habits:
    """Learns one game's habits as it is shown each move in turn."""

    def __init__(self) -> None:
        # How often a move of the first kind was preferred to one of the second.
        self._preferred: Counter[tuple[_Kind, _Kind]] = Counter()
        self._sources, self._targets = _Glance(), _Glance()

    def weigh(self, position: Position, move: Move) -> float:
        # The page can send a safe card home by itself, so that is nobody's choice.
        if move.target == HOME and is_safe(card_of(position, move), position.foundations):
            return 0
        if not (others := rivals(position, move)):
            return 0
        kind = _kind(position, move)
        kinds = [_kind(position, other) for other in others]
        # One change of mind may go against several rivals, and is counted once.
        bits = max([self._prefer(kind, other) for other in set(kinds) - {kind}], default=0.0)

        alike = [other for other, its in zip(others, kinds, strict=True) if its == kind]
        sources = {other.source for other in alike} - {move.source}
        targets = {other.target for other in alike if other.source == move.source}
        if sources:
            bits += self._sources.pick(position, move.source, sources)
        if targets and position.columns[move.target].up:
            bits += self._targets.pick(position, move.target, targets)
        return min(bits, _MOST_BITS)

    def _prefer(self, kind: _Kind, other: _Kind) -> float:
        same, opposite = self._preferred[kind, other], self._preferred[other, kind]
        self._preferred[kind, other] += 1
        return _mixture(same + 1, opposite) - _mixture(same, opposite)


class _Glance:
    """Learns how a player picks among columns that offer the same kind of move."""

    def __init__(self) -> None:
        self._picks = 0
        # For each habit, the picks that broke it, and the bits that name the columns then picked.
        self._broken = [0] * 4 * len(_SCALES)
        self._naming = [0.0] * 4 * len(_SCALES)
        self._at_random = self._shortest = 0.0

    def pick(self, position: Position, picked: int, passed: set[int]) -> float:
        self._picks += 1
        self._at_random += log2(len(passed) + 1)
        for habit, favourite in enumerate(_favourites(position, sorted({picked, *passed}))):
            if favourite != picked:
                self._broken[habit] += 1
                self._naming[habit] += log2(len(passed))
        accounts = [
            _mixture(self._picks - broken, broken) + naming
            for broken, naming in zip(self._broken, self._naming, strict=True)
            # Breaking a habit every time is no habit.
            if 2 * broken <= self._picks
        ]
        before = self._shortest
        self._shortest = max(before, min([self._at_random, *accounts]))
        return self._shortest - before


def _favourites(position: Position, columns: list[int]) -> list[int]:
    """The column that each habit picks: either end of a scale, and of equals the left or right."""
    favourites = []
    for scale in _SCALES:
        values = [scale(at, position.columns[at]) for at in columns]
        for end in (min(values), max(values)):
            equals = [at for at, value in zip(columns, values, strict=True) if value == end]
            favourites += [equals[0], equals[-1]]
    return favourites


def _mixture(these: int, those: int) -> float:
    """The bits that it takes to say in what order so many of two things came."""
    both = these + those
    return these * log2(both / these) + those * log2(both / those) if these and those else 0


def _kind(position: Position, move: Move) -> _Kind:
    """Moves that a rule of thumb would treat alike."""
    source, target, count = move
    if source == STOCK:
        return "turn", 0
    card = card_of(position, move)
    if target == HOME:
        return "waste home" if source == WASTE else "home", _haste(position, move)
    into_empty = not position.columns[target].up
    if source != WASTE:
        return "split" if count < len(position.columns[source].up) else "run", into_empty
    if not position.stock:
        return "last of the waste", into_empty
    if into_empty:
        return "waste to an empty column", sum(RANK[card] >= rank for rank in (7, 11, 13))
    return "waste to a card", 0


def _haste(position: Position, move: Move) -> int:
    """How far a card that goes home runs ahead of those that might have lain on it."""
    card = card_of(position, move)
    if is_safe(card, position.foundations):
        return 0
    if RANK[card] <= 2 or not position.stock:
        return 1
    clubs, diamonds, hearts, spades = position.foundations
    lowest = min(clubs + spades if IS_RED[card] else diamonds + hearts)
    return min(max(RANK[card] - lowest, 2), 4)

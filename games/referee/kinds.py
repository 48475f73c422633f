"""What a rule of thumb can go by: the kind of a move, and the look of a column."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.engine.cards import IS_RED, RANK, Card
from games.engine.moves import HOME, STOCK, WASTE, Move
from games.engine.position import Column, Position
from games.engine.rules import is_safe
from games.referee.rivals import card_of

# What may draw the eye to one column before another.
_SCALES: tuple[Callable[[int, Column], float], ...] = (
    lambda at, column: at,
    lambda at, column: abs(at - 4.5),
    lambda at, column: len(column.down),
    lambda at, column: len(column.down) or 4,
    lambda at, column: len(column.up),
    lambda at, column: RANK[column.up[0]],
)
GLANCES = 4 * len(_SCALES)


class Kind(NamedTuple):
    """Moves that a rule of thumb would treat alike. A player may stop at some degree of one."""

    name: str
    degree: int = 0


def kind_of(position: Position, move: Move) -> Kind:
    source, target, count = move
    if source == STOCK:
        return Kind("turn")
    card = card_of(position, move)
    if target == HOME:
        return Kind("waste home" if source == WASTE else "home", _haste(position, card))
    into_empty = not position.columns[target].up
    if source != WASTE:
        if staying := position.columns[source].up[:-count]:
            name = "split to an empty column" if into_empty else "split"
            return Kind(name, _haste(position, staying[-1]))
        return Kind("run to an empty column" if into_empty else "run")
    if not position.stock:
        return Kind("last of the waste", into_empty)
    if into_empty:
        return Kind("waste to an empty column", sum(RANK[card] >= rank for rank in (7, 11, 13)))
    return Kind("waste to a card")


def favourites(position: Position, among: Iterable[int]) -> list[int]:
    """The column that each glance picks: either end of a scale, and of equals the left or right."""
    columns, picks = sorted(among), []
    for scale in _SCALES:
        values = [scale(at, position.columns[at]) for at in columns]
        for end in (min(values), max(values)):
            equals = [at for at, value in zip(columns, values, strict=True) if value == end]
            picks += [equals[0], equals[-1]]
    return picks


def _haste(position: Position, card: Card) -> int:
    """How far a card that goes home runs ahead of those that might have lain on it."""
    if RANK[card] <= 2 or not position.stock:
        return 0
    if is_safe(card, position.foundations):
        return 1
    clubs, diamonds, hearts, spades = position.foundations
    lowest = min(clubs + spades if IS_RED[card] else diamonds + hearts)
    return min(max(RANK[card] - lowest, 2), 4)

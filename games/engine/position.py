"""A position, and how a move changes it."""

from typing import NamedTuple

from games.engine.cards import RANK, SUIT, Card, Deck
from games.engine.moves import HOME, STOCK, WASTE, Move

Pile = tuple[Card, ...]
Foundations = tuple[tuple[int, int], ...]


class Column(NamedTuple):
    down: Pile
    up: Pile


class Position(NamedTuple):
    """Every pile lists its top card last. Foundations are heights by suit, higher first."""

    columns: tuple[Column, ...]
    stock: Pile
    waste: Pile
    foundations: Foundations

    @property
    def home(self) -> int:
        return sum(map(sum, self.foundations))

    @property
    def hidden(self) -> int:
        return sum([len(column.down) for column in self.columns])


class Step(NamedTuple):
    """A move that was played, with what it takes to reverse it."""

    move: Move
    card: Card
    revealed: bool


def deal(deck: Deck) -> Position:
    columns = tuple(Column(deck[i:30:10], (deck[30 + i],)) for i in range(10))
    return Position(columns, deck[:39:-1], (), ((0, 0),) * 4)


def play(position: Position, move: Move) -> tuple[Position, Step]:
    """Make a move that is known to be legal."""
    columns, stock, waste, foundations = position
    source, target, count = move
    if source == STOCK:
        turned = Position(columns, stock[:-1], waste + stock[-1:], foundations)
        return turned, Step(move, stock[-1], True)

    changed, revealed = list(columns), False
    if source == WASTE:
        run, waste = waste[-1:], waste[:-1]
    else:
        down, up = columns[source]
        run, up = up[-count:], up[:-count]
        if down and not up:
            down, up, revealed = down[:-1], down[-1:], True
        changed[source] = Column(down, up)

    if target == HOME:
        foundations = _shift(foundations, run[0], +1)
    else:
        changed[target] = Column(columns[target].down, columns[target].up + run)
    return Position(tuple(changed), stock, waste, foundations), Step(move, run[0], revealed)


def take_back(position: Position, step: Step) -> Position:
    """Reverse the step that led to this position."""
    columns, stock, waste, foundations = position
    source, target, count = step.move
    if source == STOCK:
        return Position(columns, stock + waste[-1:], waste[:-1], foundations)

    changed = list(columns)
    run: Pile = (step.card,)
    if target == HOME:
        foundations = _shift(foundations, step.card, -1)
    else:
        down, up = columns[target]
        run, changed[target] = up[-count:], Column(down, up[:-count])

    if source == WASTE:
        waste += run
    else:
        down, up = columns[source]
        changed[source] = Column(down + up, run) if step.revealed else Column(down, up + run)
    return Position(tuple(changed), stock, waste, foundations)


def _shift(foundations: Foundations, card: Card, by: int) -> Foundations:
    """Put a card on its suit's foundations (+1), or take it off (-1)."""
    suit = SUIT[card]
    high, low = foundations[suit]
    if by > 0:
        pair = (high + 1, low) if high == RANK[card] - 1 else (high, low + 1)
    else:
        pair = (high, low - 1) if low == RANK[card] else (high - 1, low)
    return (*foundations[:suit], pair, *foundations[suit + 1 :])

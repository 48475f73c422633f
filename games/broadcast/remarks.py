"""What is worth saying about one event of a game. The page puts it into words."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.engine.cards import DECK_SIZE, Card
from games.engine.game import State
from games.engine.position import Position
from games.engine.rules import finishing_moves, goes_home

_DEEP = 9


class Remark(NamedTuple):
    """A game needs only one for each `code` and `card`."""

    code: str
    card: Card | None = None
    # For a buried card, how many lie on it.
    depth: int | None = None


_MILESTONES: dict[str, Callable[[Position], object]] = {
    "clear_run": lambda it: it.home < DECK_SIZE and finishing_moves(it),
    "all_turned_up": lambda it: not it.hidden,
    "stock_out": lambda it: not it.stock,
    "column_emptied": lambda it: not all(up for _, up in it.columns),
    "half_home": lambda it: it.home >= DECK_SIZE // 2,
}


def remarks(before: State, after: State, said: set[tuple[str, Card | None]]) -> Iterator[Remark]:
    """Those that are new since `before` and not in `said`, to which they are added."""
    if after.status != "playing":
        yield Remark(after.status)
    if after.status != "playing" or after.action == "undo":
        return
    for code, holds in _MILESTONES.items():
        if (code, None) not in said and holds(after.position) and not holds(before.position):
            said.add((code, None))
            yield Remark(code)
    for card, depth in _buried(after.position).items():
        if ("buried", card) not in said and card not in _buried(before.position):
            said.add(("buried", card))
            yield Remark("buried", card, depth)


def _buried(position: Position) -> dict[Card, int]:
    """The cards that could go home but lie deep in the waste, with no twin nearer."""
    columns, _, waste, foundations = position
    return {
        card: waste[::-1].index(card)
        for card in waste[:-_DEEP]
        if goes_home(card, foundations)
        and card not in waste[-_DEEP:]
        and not any(card in up for _, up in columns)
    }

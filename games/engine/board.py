"""The part of a position that can be seen, built by naming what may show."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from games.engine.cards import SUITS
from games.engine.position import Position


class BoardColumn(TypedDict):
    down: int
    up: Sequence[str]


class Board(TypedDict):
    """The face-up cards. Piles list their top card last; foundations are heights by suit."""

    columns: list[BoardColumn]
    waste: Sequence[str]
    foundations: dict[str, Sequence[int]]


def visible_board(position: Position) -> Board:
    return {
        "columns": [{"down": len(down), "up": up} for down, up in position.columns],
        "waste": position.waste,
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
    }

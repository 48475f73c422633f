"""What a player can see, and what they can work out about the rest."""

from games.engine.board import Board
from games.engine.cards import DECK_SIZE, SUITS
from games.engine.position import Column, Position
from games.solver.codes import ALL_HOME, UNSEEN, tally
from games.solver.outline import Outline


def as_seen(board: Board) -> Position:
    columns = tuple(Column((UNSEEN,) * c["down"], tuple(c["up"])) for c in board["columns"])
    foundations = tuple((board["foundations"][s][0], board["foundations"][s][1]) for s in SUITS)
    position = Position(columns, (), tuple(board["waste"]), foundations)
    dealt = position.home + position.hidden + len(position.waste) + sum(len(c.up) for c in columns)
    return position._replace(stock=(UNSEEN,) * (DECK_SIZE - dealt))


def unseen_cards(outline: Outline) -> list[int]:
    """The cards in the stock or face down, in order of code."""
    shown = tally(outline.anchors.replace(b"\0", b"") + outline.waste)
    unseen = ALL_HOME - outline.home - outline.loose - shown
    return [card for card in range(4, 56) for _ in range(unseen >> 2 * card & 3)]

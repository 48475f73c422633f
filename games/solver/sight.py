"""What a player can see, and what they can work out about the rest."""

from collections import Counter

from games.engine.board import Board
from games.engine.cards import CARDS, DECK_SIZE, RANK, SUIT, SUITS, Card
from games.engine.position import Column, Position
from games.solver.codes import UNSEEN
from games.solver.core.outline import FULL_STOCK


def as_seen(board: Board) -> Position:
    columns = tuple(Column((UNSEEN,) * c["down"], tuple(c["up"])) for c in board["columns"])
    foundations = tuple((board["foundations"][s][0], board["foundations"][s][1]) for s in SUITS)
    position = Position(columns, (), tuple(board["waste"]), foundations)
    dealt = position.home + position.hidden + sum(len(c.up) for c in columns)
    stock = min(DECK_SIZE - dealt, FULL_STOCK) - len(position.waste)
    return position._replace(stock=(UNSEEN,) * stock)


def unseen_cards(position: Position) -> Counter[Card]:
    """The cards in the stock or face down."""
    heights = position.foundations
    in_play = {card: sum(top < RANK[card] for top in heights[SUIT[card]]) for card in CARDS}
    face_up = [*position.waste, *(card for _, up in position.columns for card in up)]
    return Counter(in_play) - Counter(face_up)

"""Moves and their notation."""

from typing import NamedTuple

COLUMNS = "abcdefghij"

# Piles 0 to 9 are the columns.
STOCK, WASTE, HOME = 10, 11, 12


class Move(NamedTuple):
    source: int
    target: int
    cards: int = 1


def _every_move() -> dict[str, Move]:
    moves = {"s": Move(STOCK, WASTE), "w^": Move(WASTE, HOME)}
    for source, letter in enumerate(COLUMNS):
        moves[f"w{letter}"] = Move(WASTE, source)
        moves[f"{letter}^"] = Move(source, HOME)
        for target, other in enumerate(COLUMNS):
            if target != source:
                moves[letter + other] = Move(source, target)
                for cards in range(2, 14):
                    moves[f"{letter}{other}{cards}"] = Move(source, target, cards)
    return moves


MOVES = _every_move()
NOTATION: dict[tuple[int, int, int], str] = {move: text for text, move in MOVES.items()}

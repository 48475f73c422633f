"""Decks and moves that lead to the positions that test a table hardest."""

from collections import Counter

from games.engine.cards import CARDS
from games.engine.deals import deck_of
from games.engine.moves import COLUMNS, HOME, MOVES, WASTE
from games.engine.position import deal, play
from games.engine.rules import legal_moves

LONGEST_RUN = ["KS", "QH", "JC", "TD", "9S", "8H", "7C", "6D", "5S", "4H", "3C", "2D", "AS"]


def fullest_table():
    """A deck, and moves that put 13 cards on column a's 3 face down, and 64 in the waste."""
    # The run lies along the top row, and then down through column j.
    placed = dict(zip([*range(30, 40), 29, 19, 9], LONGEST_RUN, strict=True))
    rest = (Counter(CARDS * 2) - Counter(LONGEST_RUN)).elements()
    deck = [placed.get(index) or next(rest) for index in range(104)]
    return " ".join(deck), [*(f"{column}a" for column in COLUMNS[1:]), *["ja"] * 3, *["s"] * 64]


def _splits(position, action):
    source, target, count = MOVES[action]
    return source != WASTE and target != HOME and count < len(position.columns[source].up)


def dead_end(*, split_left):
    """A deal, and moves that empty the stock and leave no move, or only the split of a run."""
    for number in map(str, range(1, 200)):
        position, moves = deal(deck_of(number)), []
        while len(moves) < 120:
            legal = legal_moves(position)
            whole = ["s"] if position.stock else [m for m in legal if not _splits(position, m)]
            if not whole:
                if bool(legal) == split_left:
                    return number, moves
                break
            position = play(position, MOVES[whole[0]])[0]
            moves.append(whole[0])
    raise AssertionError("no such deal")

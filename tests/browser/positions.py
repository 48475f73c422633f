"""Decks and moves that lead to the positions that test a table hardest."""

from collections import Counter

from games.engine.cards import CARDS
from games.engine.moves import COLUMNS

LONGEST_RUN = ["KS", "QH", "JC", "TD", "9S", "8H", "7C", "6D", "5S", "4H", "3C", "2D", "AS"]

# These moves leave `bi2`, `ch2` and `eg`, which only lead round eight positions.
STUCK_DECK = (
    "TC 9C KD JC 6H TD AD 6S 2H 9S 5D KH AC 3H 9D 8S 5C 7S QH 4C JH 8C QS AH 8H 9C 8H 9H KH 8S "
    "QS 7S 9H AS 8D 3C 7H 4S JC QD TH 2S KS 2H TD AC JS TH 5S TC KC 3D 8D 4D 6S KC 2C QH QC KS "
    "7D 3S 7C 9D 5S JH 7H 7C QD 6C 9S 2C AD 4D 7D 3H JS 5D 3S 3D 3C 6H 6D 6D 4H JD QC TS 2S 5H "
    "5H 6C 4C 2D KD AS 8C 2D AH 4S 4H TS 5C JD"
)
STUCK_MOVES = ["s"] * 64 + ["be", "bc", "ab", "ab", "d^", "d^", "dh", "gc", "ha2", "ij"]


def fullest_table():
    """A deck, and moves that put 13 cards on column a's 3 face down, and 64 in the waste."""
    # The run lies along the top row, and then down through column j.
    placed = dict(zip([*range(30, 40), 29, 19, 9], LONGEST_RUN, strict=True))
    rest = (Counter(CARDS * 2) - Counter(LONGEST_RUN)).elements()
    deck = [placed.get(index) or next(rest) for index in range(104)]
    return " ".join(deck), [*(f"{column}a" for column in COLUMNS[1:]), *["ja"] * 3, *["s"] * 64]

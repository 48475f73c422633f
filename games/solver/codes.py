"""Cards and foundations as small integers, which is what keeps the search fast."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.cards import CARDS, RANK, SUIT, Card
from games.engine.position import Foundations

# A card's code is four times its rank plus its suit, black suits first. So `code >> 2` is its
# rank, and `code >> 1` is its *kind*: rank and colour, all that matters in a column.
CODE: dict[Card, int] = {card: 4 * RANK[card] + "CSDH".index(card[1]) for card in CARDS}

# Stands for a card that cannot be seen. It fits on nothing, takes nothing and never goes home.
UNSEEN: Card = "??"
CODE[UNSEEN] = 60

CARD = {code: card for card, code in CODE.items()}
KINDS = 34

# The kind of card that each card can lie on.
HOST = [((code >> 1) + 2) ^ 1 for code in range(61)]

# A *tally* is a multiset of cards in one integer, with two bits for each card.
ONE = [1 << 2 * code for code in range(61)]
BOTH = [3 * one for one in ONE]

ALL_HOME = sum(2 * ONE[CODE[card]] for card in CARDS)


class Needs(NamedTuple):
    """What the foundations take next."""

    cards: tuple[int, ...]
    # Those of them that no win can need anywhere else.
    forced: tuple[int, ...]
    # Each suit's two heights, higher first.
    heights: tuple[tuple[int, int], ...]
    total: int


def tally(cards: bytes) -> int:
    return sum([ONE[card] for card in cards])


def home_tally(foundations: Foundations) -> int:
    return sum(
        ONE[CODE[card]]
        for card in CARDS
        for height in foundations[SUIT[card]]
        if RANK[card] <= height
    )


_SUIT_BITS = [sum(ONE[4 * rank + suit] for rank in range(1, 14)) for suit in range(4)]


@lru_cache(maxsize=1 << 15)
def needs(home: int) -> Needs:
    heights = tuple(
        (((home | home >> 1) & bits).bit_count(), (home >> 1 & bits).bit_count())
        for bits in _SUIT_BITS
    )
    cards, forced = [], []
    for suit, (high, low) in enumerate(heights):
        if low < high < 13:
            cards.append(4 * high + 4 + suit)
        if low < 13:
            cards.append(4 * low + 4 + suit)
            # Whatever could lie on this card can go home instead: see docs/solver.md.
            other_colour = min(heights[suit ^ 2][1], heights[suit ^ 3][1])
            if other_colour >= low or (other_colour == low - 1 and heights[suit ^ 1][1] >= low - 2):
                forced.append(cards[-1])
    return Needs(tuple(cards), tuple(forced), heights, sum(map(sum, heights)))

"""Multisets of cards, and the foundations, packed into words."""

from typing import NamedTuple

from games.solver.core.compiling import inlined, inner

KING = 13
# Foundations are a word with a hexadecimal digit for each height: a suit's higher, then its lower.
ALL_HOME = 0xDDDDDDDD
# Half of a tally of every card, and the bits of its first suit.
_BOTH, _FIRST_SUIT = 0xAAAAAAAAAAAAA0, 0x33333333333330


class Tally(NamedTuple):
    """Each colour has a hexadecimal digit for a rank, and in that two bits for a suit."""

    black: int
    red: int


@inner
def digit(word: int, index: int) -> int:
    return word >> 4 * index & 15


@inner
def added(tally: Tally, card: int, copies: int) -> Tally:
    more = copies << (card & ~3) + 2 * (card & 1)
    return Tally(tally.black + (0 if card & 2 else more), tally.red + (more if card & 2 else 0))


@inner
def copies_of(tally: Tally, card: int) -> int:
    return (tally.red if card & 2 else tally.black) >> (card & ~3) + 2 * (card & 1) & 3


@inner
def of_kind(tally: Tally, kind: int) -> int:
    return copies_of(tally, 2 * kind) + copies_of(tally, 2 * kind + 1)


@inner
def next_card(home: int, foundation: int) -> int:
    return 4 * digit(home, foundation) + 4 + (foundation >> 1)


@inner
def missing(some: Tally, others: Tally, home: int) -> Tally:
    """The cards that are in neither tally, and not home."""
    black, red = _BOTH - some.black - others.black, _BOTH - some.red - others.red
    for foundation in range(4):
        suit = (_BOTH & _FIRST_SUIT) >> 1 << (foundation & 2)
        black -= (16 << 4 * digit(home, foundation)) - 1 & suit
        red -= (16 << 4 * digit(home, foundation + 4)) - 1 & suit
    return Tally(black, red)


@inner
def foundation_for(home: int, card: int) -> int:
    higher = 2 * (card & 3)
    return higher + (next_card(home, higher) != card)


@inner
def raised(home: int, card: int) -> int:
    return home + (1 << 4 * foundation_for(home, card))


@inner
def total(home: int) -> int:
    pairs = (home & 0x0F0F0F0F) + (home >> 4 & 0x0F0F0F0F)
    return pairs * 0x01010101 >> 24 & 255


@inlined
def wanted(home: int) -> int:
    """The cards that the foundations take next, as a bit for each code."""
    cards = 0
    for foundation in range(8):
        cards |= 1 << next_card(home, foundation)
    return cards & (1 << 4 * KING + 4) - 1


@inlined
def forced(home: int) -> int:
    """Those of them that no win can need anywhere else: see docs/solver.md."""
    cards = 0
    for suit in range(4):
        low = digit(home, 2 * suit + 1)
        other_colour = min(digit(home, 2 * (suit ^ 2) + 1), digit(home, 2 * (suit ^ 3) + 1))
        own_colour = digit(home, 2 * (suit ^ 1) + 1)
        safe = (other_colour >= low) | (other_colour == low - 1) & (own_colour >= low - 2)
        cards |= (safe & (low < KING)) << 4 * low + 4 + suit
    return cards

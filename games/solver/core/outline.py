"""A position with its reversible moves factored out, and the steps that lead on from it.

Shifting face-up runs about never changes what can be done next, so an outline records only which
cards are face up. docs/solver.md gives the argument.

An outline is read beside a *deck*, an array of codes. Its first 64 places are the stock in the
order of turning, and then each column has four from the bottom up. The card that lies on a column's
face-down ones is its *anchor*. Any other face-up card in a column is *loose*.
"""

from typing import NamedTuple

from games.engine.moves import STOCK, WASTE
from games.solver.codes import BLANK
from games.solver.core import bits, tallies
from games.solver.core.compiling import Ints, compiled, inlined, inner
from games.solver.core.tallies import Tally, digit

COLUMNS, FULL_STOCK, PLACES = 10, 64, 104

# A step is a move that cannot be reversed. Its number is the pile that it takes a card from: a
# column's anchor, the stock or the waste. To send that card home, add `HOMEWARD`. From `LOOSE` on,
# a step puts a loose card on that foundation. A set of steps has a bit for each.
TURN, HOMEWARD, LOOSE = STOCK, 12, 24

# Each digit of a room starts here, so that its top bit says whether the room is above nothing.
_NO_ROOM = 7
BARE_ROOM = 0x0777777777777777


class Outline(NamedTuple):
    home: int
    # Two bits for each column: how many of its cards are face down.
    depths: int
    # The halves of a tally.
    black_loose: int
    red_loose: int
    # For each kind, its face-up cards less the loose cards that want to lie on them. There is a
    # digit for each rank, in one word for the runs that have even black cards and one for the rest.
    even_room: int
    odd_room: int
    # The columns that are empty once every run that can join another has done so.
    spare: int
    # A bit for each place in the deck whose card is in the waste.
    waste: int
    stock: int


@inner
def key(outline: Outline) -> tuple[int, int]:
    """Names the outline among those of one deck. Its first word is never nothing."""
    return outline.home | outline.depths << 32 | (outline.stock + 1) << 52, outline.waste


@inner
def depth(depths: int, column: int) -> int:
    return depths >> 2 * column & 3


@inner
def face_down(outline: Outline) -> int:
    return bits.count(outline.depths) + bits.count(outline.depths & 0xAAAAA)


@inner
def is_open(outline: Outline) -> bool:
    """Whether every card can be seen."""
    return outline.stock == 0 and outline.depths == 0


@inner
def place(column: int, height: int) -> int:
    return FULL_STOCK + 4 * column + height


@inner
def anchor(outline: Outline, deck: Ints, column: int) -> int:
    """`BLANK` if the column has none."""
    height = depth(outline.depths, column)
    return int(deck[place(column, height)]) if height else BLANK


@inner
def loose(outline: Outline) -> Tally:
    return Tally(outline.black_loose, outline.red_loose)


@inner
def host(card: int) -> int:
    """The kind that it can lie on."""
    return ((card >> 1) + 2) ^ 1


@inner
def room(outline: Outline, kind: int) -> int:
    word = outline.odd_room if (kind ^ kind >> 1) & 1 else outline.even_room
    return digit(word, kind >> 1) - _NO_ROOM


@inner
def reaches(outline: Outline, kind: int) -> bool:
    """Whether a card of this kind can be bared, or else a column emptied."""
    return (outline.spare > 0) | (room(outline, kind) > 0)


@inlined
def steps_home(outline: Outline, deck: Ints, cards: int) -> int:
    """The ways to reach these cards, which the foundations must be ready for."""
    found = 0
    if outline.waste and cards >> deck[bits.highest(outline.waste)] & 1:
        found = 1 << HOMEWARD + WASTE
    for column in range(COLUMNS):
        card = anchor(outline, deck, column)
        if cards >> card & 1 and reaches(outline, card >> 1):
            found |= 1 << HOMEWARD + column
    while cards:
        card = bits.lowest(cards)
        cards &= cards - 1
        if tallies.copies_of(loose(outline), card) and reaches(outline, card >> 1):
            found |= 1 << LOOSE + tallies.foundation_for(outline.home, card)
    return found


@compiled
def forced_step(outline: Outline, deck: Ints) -> int:
    """A set of at most one step, which is as good as any other."""
    found = steps_home(outline, deck, tallies.forced(outline.home))
    return found & -found


@compiled
def steps(outline: Outline, deck: Ints) -> int:
    found = steps_home(outline, deck, tallies.wanted(outline.home))
    for column in range(COLUMNS):
        card = anchor(outline, deck, column)
        found |= (card != BLANK and reaches(outline, host(card))) << column
    if outline.waste and reaches(outline, host(deck[bits.highest(outline.waste)])):
        found |= 1 << WASTE
    return found | (outline.stock > 0) << TURN


@inner
def useful_steps(outline: Outline, deck: Ints) -> int:
    return forced_step(outline, deck) or steps(outline, deck)


@inner
def source_of(step: int) -> int:
    return LOOSE if step >= LOOSE else step - HOMEWARD if step >= HOMEWARD else step


@compiled
def card_of(outline: Outline, step: int, deck: Ints) -> int:
    source = source_of(step)
    if source == LOOSE:
        return tallies.next_card(outline.home, step - LOOSE)
    if source == STOCK:
        return BLANK
    if source == WASTE:
        return int(deck[bits.highest(outline.waste)])
    return anchor(outline, deck, source)


@inner
def shown_by(outline: Outline, step: int) -> int:
    """The place of the card that the step turns up, or -1."""
    source = source_of(step)
    if source == STOCK:
        return FULL_STOCK - outline.stock
    return place(source, depth(outline.depths, source) - 1) if source < STOCK else -1


@compiled
def after(outline: Outline, step: int, deck: Ints) -> Outline:
    home, depths, _, _, _, _, _, waste, stock = outline
    source, card, homeward = source_of(step), card_of(outline, step, deck), int(step >= HOMEWARD)
    if source == STOCK:
        waste, stock = waste | 1 << FULL_STOCK - stock, stock - 1
    else:
        up, unanchored = (source == WASTE) - homeward, 1 - homeward - (source == LOOSE)
        outline = with_card(outline, card, up, unanchored)
        home = tallies.raised(home, card) if homeward else home
    emptied = 0
    if source == WASTE:
        waste ^= 1 << bits.highest(waste)
    elif source < STOCK:
        depths -= 1 << 2 * source
        shown = deck[place(source, depth(depths, source))]
        if shown != BLANK:
            emptied = int(depth(depths, source) == 0)
            outline = with_card(outline, shown, 1, emptied)
    _, _, black, red, even, odd, spare, _, _ = outline
    return Outline(home, depths, black, red, even, odd, spare + emptied, waste, stock)


@inlined
def with_card(outline: Outline, card: int, up: int, unanchored: int) -> Outline:
    """With so many more of the card face up in the columns, and so many more of it loose."""
    home, depths, _, _, even, odd, spare, waste, stock = outline
    black, red = tallies.added(loose(outline), card, unanchored)
    rank, is_odd = card >> 2, (card >> 2 ^ card >> 1) & 1
    old = odd if is_odd else even
    new = old + (up - 16 * unanchored << 4 * rank)
    for each in (rank, rank + 1):
        spare += min(digit(new, each), _NO_ROOM) - min(digit(old, each), _NO_ROOM)
    even, odd = (even, new) if is_odd else (new, odd)
    return Outline(home, depths, black, red, even, odd, spare, waste, stock)


@compiled
def with_cards(outline: Outline, deck: Ints, loose_cards: Ints) -> Outline:
    """Fills in an outline that has no face-up card in its columns yet."""
    for column in range(COLUMNS):
        if anchor(outline, deck, column) != BLANK:
            outline = with_card(outline, anchor(outline, deck, column), 1, 0)
    for card in loose_cards:
        outline = with_card(outline, card, 1, 1)
    return outline

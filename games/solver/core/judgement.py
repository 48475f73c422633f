"""How bad an outline looks, by the points of good play. The weights were tuned by self-play."""

from games.solver.core import bits, tallies
from games.solver.core.compiling import Ints, inlined, inner
from games.solver.core.crowding import columns_enough
from games.solver.core.outline import FULL_STOCK, Outline, face_down
from games.solver.core.tallies import KING, Tally, digit

# A face-down card matters more as the stock runs out, and an empty column less.
_FACE_DOWN, _FACE_DOWN_EARLY, _COVERED_COLUMN = 42, -17, 4
_FIRST_SPARE_COLUMN, _FURTHER_SPARE_COLUMN, _SPARE_EARLY = 32, 11, 10.7
# A card from an eight to a queen has the most to hold.
_OPEN_HOST, _HIGH_HOST = 4, 4.5
_UNEVEN, _ON_HIGHER_FOUNDATION, _ON_LOWER_FOUNDATION = 0.52, -0.4, 1.1
# For a card in the waste, and for each rank that it is below a king.
_IN_WASTE, _BY_RANK = 4.8, 1.15
_ON_LOWER_CARD, _ON_TWIN, _LOW_CARD, _BURIED_KING = 0.35, 15, 2.8, 5.5
# For each column that the other cards need while the waste is out of reach.
_CROWDING = 6.7

# In a word of room, the top bits of the digits from the threes to the kings, and of the high hosts.
_HOSTS, _HIGH_HOSTS = 0x88888888888000, 0x8888800000000
# In a set of cards, those up to the threes.
_LOW_CARDS = 0xFFFF
_BYTES = 0x01010101


@inner
def cost(outline: Outline, deck: Ints) -> float:
    return waste_cost(outline.waste, deck) + table_cost(outline)


@inlined
def table_cost(outline: Outline) -> float:
    home, depths, _, _, even, odd, spare, _, stock = outline
    early = stock / FULL_STOCK
    columns = _FIRST_SPARE_COLUMN + _FURTHER_SPARE_COLUMN * (spare - 1) if spare else 0
    return (
        (_FACE_DOWN + _FACE_DOWN_EARLY * early) * face_down(outline)
        + _COVERED_COLUMN * bits.count((depths | depths >> 1) & 0x55555)
        - (columns + _SPARE_EARLY * early * spare)
        - _OPEN_HOST * bits.count(even & _HOSTS | (odd & _HOSTS) >> 1)
        - _HIGH_HOST * bits.count(even & _HIGH_HOSTS | (odd & _HIGH_HOSTS) >> 1)
        + _UNEVEN * _unevenness(home)
        + _ON_HIGHER_FOUNDATION * tallies.total(home & 0x0F0F0F0F)
        + _ON_LOWER_FOUNDATION * tallies.total(home & 0xF0F0F0F0)
    )


@inner
def waste_cost(waste: int, deck: Ints) -> float:
    """Low cards cost most, since the foundations wait for them."""
    size, cards = bits.count(waste), Tally(0, 0)
    once = twice = ranks = lower = 0
    while waste:
        card, waste = deck[bits.lowest(waste)], waste & waste - 1
        below = (1 << (card & ~3)) - 1
        ranks += KING - (card >> 2)
        lower += bits.count(once & below) + bits.count(twice & below)
        once, twice = once | 1 << card, twice | once & 1 << card
        cards = tallies.added(cards, card, 1)
    return (
        _IN_WASTE * size
        + _BY_RANK * ranks
        + _ON_LOWER_CARD * lower
        + _ON_TWIN * bits.count(twice)
        + _LOW_CARD * (bits.count(once & _LOW_CARDS) + bits.count(twice & _LOW_CARDS))
        + _BURIED_KING * bits.count(once >> 4 * KING)
        + _CROWDING * columns_enough(cards, 0, Tally(0, 0))
    )


@inner
def _unevenness(home: int) -> int:
    """A colour that runs ahead leaves the other with nothing to lie on."""
    # A byte for each red foundation, against each black one in turn.
    reds = (home >> 16 & 0x0F0F) | (home >> 4 & 0x0F0F0000)
    gaps = 0
    for black in range(4):
        blacks = digit(home, black) * _BYTES
        gaps += _beyond_one(reds, blacks) + _beyond_one(blacks, reds)
    return gaps * _BYTES >> 24 & 255


@inner
def _beyond_one(heights: int, others: int) -> int:
    """Byte by byte, how far `heights` is above `others` by more than one."""
    gaps = (heights | 128 * _BYTES) - others - _BYTES
    return gaps & (gaps & 128 * _BYTES) - (gaps >> 7 & _BYTES)

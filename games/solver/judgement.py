"""How bad an outline looks, by the points of good play. The weights were tuned by self-play."""

from functools import lru_cache

from games.solver.codes import CODE, HOST, needs
from games.solver.outline import Outline

_FACE_DOWN = 21
_FIRST_SPARE_COLUMN, _FURTHER_SPARE_COLUMN = 24, 13
# An empty column is worth a third more when the stock is full than when it is empty.
_SPARE_BY_STOCK = [0.83 + stock / 190 for stock in range(105)]
_OPEN_HOST = 3.7
# A king has to have a column sooner or later, so giving it one is less of a loss.
_SEATED_KING = 5.5
_IN_WASTE, _ON_LOWER_CARD, _ON_TWIN = 5, 0.37, 6
_UNEVEN = 0.52

_BLACK_KINGS, _RED_KINGS = HOST[CODE["KS"]], HOST[CODE["KH"]]
_POSITIVE = bytes(0 < byte < 128 for byte in range(256))
_FIRST_USEFUL_HOST = CODE["3C"] >> 1


def cost(outline: Outline) -> float:
    room, spare = outline.room, outline.spare
    columns = spare and _FIRST_SPARE_COLUMN + _FURTHER_SPARE_COLUMN * (spare - 1)
    return (
        _waste_cost(outline.waste)
        + _home_cost(outline.home)
        + _FACE_DOWN * sum(outline.depths)
        - _SPARE_BY_STOCK[outline.stock] * columns
        - _OPEN_HOST * room.tobytes().translate(_POSITIVE).count(1, _FIRST_USEFUL_HOST)
        + _SEATED_KING * (room[_BLACK_KINGS] + room[_RED_KINGS])
    )


@lru_cache(maxsize=1 << 14)
def _waste_cost(waste: bytes) -> float:
    """Low cards cost most, since the foundations wait for them."""
    if not waste:
        return 0
    top, below = waste[-1], waste[:-1]
    rank = top >> 2
    lower = sum([card >> 2 < rank for card in below])
    own = _IN_WASTE + 13 - rank + _ON_LOWER_CARD * lower + _ON_TWIN * (top in below)
    return _waste_cost(below) + own


@lru_cache(maxsize=1 << 14)
def _home_cost(home: int) -> float:
    """A colour that runs ahead leaves the other with nothing to lie on."""
    heights = [height for pair in needs(home).heights for height in pair]
    gaps = [abs(black - red) for black in heights[:4] for red in heights[4:]]
    return _UNEVEN * sum([gap - 1 for gap in gaps if gap])

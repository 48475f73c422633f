"""How good an outline looks to the honest bot, following the points of good play."""

from functools import lru_cache

from games.solver.codes import needs
from games.solver.outline import Outline

W = dict(
    waste=10.0,
    low=1.0,
    block=0.3,
    suit=1.0,
    h1=8.0,
    h2=10.0,
    h3=10.0,
    s1=18.0,
    s2=14.0,
    s3=10.0,
    early=0.0,
    home=1.0,
    uneven=0.5,
    missed=1.0,
    hosts=1.0,
    kings=0.0,
    top=0.0,
    gap=0.0,
    twin=0.0,
    ranks=0.0,
)

_OPEN = bytes(0 < value < 128 for value in range(256))


def cost(outline: Outline) -> float:
    room = outline.room
    spare = outline.spare
    return (
        _waste_cost(outline.waste)
        + _home_cost(outline.home)
        + _hidden_cost(outline.depths)
        - (0 if not spare else W["s1"] if spare == 1 else W["s1"] + W["s2"] + W["s3"] * (spare - 2))
        * (1 + W["early"] * (outline.stock - 32) / 320)
        - W["hosts"] * (o := room.tobytes().translate(_OPEN)).count(1, 6)
        - W["ranks"] * o.count(1, 16)
        - W["kings"] * (room[28] + room[29])
    )


@lru_cache(maxsize=1 << 12)
def _hidden_cost(depths: bytes) -> float:
    t = (0, W["h1"], W["h1"] + W["h2"], W["h1"] + W["h2"] + W["h3"])
    return sum(t[d] for d in depths)


@lru_cache(maxsize=1 << 12)
def _waste_cost(waste: bytes) -> float:
    if not waste:
        return 0
    top, below = waste[-1], waste[:-1]
    rank = top >> 2
    lower = [card for card in below if card >> 2 < rank]
    return (
        _waste_cost(below)
        + W["waste"]
        + W["low"] * (13 - rank)
        + W["block"] * len(lower)
        + W["suit"] * sum(card & 3 == top & 3 for card in lower)
        + W["twin"] * (top in below)
        + W["gap"] * sum(card >> 1 == top >> 1 for card in below)
        + W["top"] * len(below) / 10
    )


@lru_cache(maxsize=1 << 12)
def _home_cost(home: int) -> float:
    pairs = needs(home).heights
    heights = [height for pair in pairs for height in pair]
    total = sum(heights)
    missed = sum(max(0, abs(b - r) - 1) for b in heights[:4] for r in heights[4:]) / 4
    return -W["home"] * total + W["uneven"] * sum(h - l for h, l in pairs) + W["missed"] * missed

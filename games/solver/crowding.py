"""The fewest columns that can hold the cards in play while others are out of reach.

A face-up card that is not home lies on a host or takes up a column. The count goes up the ranks,
trying every height that the foundations could have reached. One rank's work depends on so little
that it is remembered, which makes most counts fourteen look-ups.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

# One rank's byte from each of the tallies that `columns_needed` takes.
_Rank = tuple[int, int, int, int]

# One way to settle the ranks so far: the columns taken, then the last rank's black and red cards
# that are home, then its black and red cards that want a host.
_Way = tuple[int, int, int, int, int]

_MAX_REMEMBERED = 150_000


class _Front(NamedTuple):
    """All that later ranks need to know of the earlier ones."""

    # For each suit, how many copies of the last rank could be home.
    caps: tuple[int, ...]
    ways: tuple[_Way, ...]


class _Node(dict[_Rank, tuple["_Node", int]]):
    """A front that remembers where each next rank leads, and how many columns that adds."""

    def __init__(self, front: _Front) -> None:
        self.front = front

    def __missing__(self, rank: _Rank) -> tuple["_Node", int]:
        global _remembered
        if (_remembered := _remembered + 1) > _MAX_REMEMBERED:
            for node in (_START, *_nodes.values()):
                node.clear()
            _nodes.clear()
            _remembered = 0
        front, added = _advance(self.front, rank)
        self[rank] = result = _nodes.setdefault(front, _Node(front)), added
        return result


_START = _Node(_Front((2, 2, 2, 2), ((0, 4, 4, 0, 0),)))
_nodes: dict[_Front, _Node] = {}
_remembered = 0

# Kings want hosts too, so the count runs on to a rank whose cards are all out of reach.
_ABOVE_KINGS = 0b10101010 << 8 * 13


def columns_needed(away: int, optional: int, home: int, anchors: int) -> int:
    """A lower bound on the columns taken by cards with no host.

    The arguments are tallies. Cards `away` are out of reach, and `optional` ones are out of reach
    or not, as suits best. Those `home` stay there. `anchors` are among the cards away, but serve
    as hosts.
    """
    node, columns = _START, 0
    for rank in zip(
        (away >> 8 | _ABOVE_KINGS).to_bytes(14, "little"),
        (optional >> 8).to_bytes(14, "little"),
        (home >> 8).to_bytes(14, "little"),
        (anchors >> 8).to_bytes(14, "little"),
        strict=False,
    ):
        node, added = node[rank]
        columns += added
    return columns


def _advance(front: _Front, rank: _Rank) -> tuple[_Front, int]:
    caps, blacks, reds = _choices(front.caps, rank)
    least: dict[tuple[int, int, int, int], int] = {}
    for columns, black_limit, red_limit, black_want, red_want in front.ways:
        for black_home, black_loose, black_hosts in blacks:
            if black_home > black_limit:
                break
            so_far = columns + red_want - black_hosts if red_want > black_hosts else columns
            for red_home, red_loose, red_hosts in reds:
                if red_home > red_limit:
                    break
                total = so_far + black_want - red_hosts if black_want > red_hosts else so_far
                end = black_home, red_home, black_loose, red_loose
                if total < least.get(end, 99):
                    least[end] = total
    added = min(least.values())
    ways = [(total - added, *end) for end, total in least.items()]
    return _Front(caps, _undominated(ways)), added


def _undominated(ways: list[_Way]) -> tuple[_Way, ...]:
    """Drop each way that another matches even if all its extra cards were to take a column."""
    kept: list[_Way] = []
    for way in sorted(ways, key=lambda way: (way[0], way[3] + way[4], -way[1], -way[2], way[3])):
        columns, black_home, red_home, black, red = way
        for other in kept:
            if other[1] >= black_home and other[2] >= red_home:
                extra = max(0, other[3] - black) + max(0, other[4] - red)
                if other[0] + extra <= columns:
                    break
        else:
            kept.append(way)
    return tuple(kept)


# For one colour of a rank: its cards home, loose, and serving as hosts. Fewest home first.
_Choices = list[tuple[int, int, int]]


@lru_cache(maxsize=1 << 13)
def _choices(caps: tuple[int, ...], rank: _Rank) -> tuple[tuple[int, ...], _Choices, _Choices]:
    """The new caps, and what can become of the rank's black and red cards."""
    new_caps, suits = [], []
    for suit, cap in enumerate(caps):
        away, optional, home, anchors = (byte >> 2 * suit & 3 for byte in rank)
        copies = 2 - away
        new_caps.append(min(cap, copies))
        suits.append(
            [
                (gone, loose, loose + anchors)
                for gone in range(home, min(cap, copies) + 1)
                for loose in range(max(0, copies - gone - optional), copies - gone + 1)
            ]
        )
    black, red = (
        sorted({(a[0] + b[0], a[1] + b[1], a[2] + b[2]) for a, b in product(*colour)})
        for colour in (suits[:2], suits[2:])
    )
    return tuple(new_caps), black, red

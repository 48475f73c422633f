"""The fewest columns that can hold the cards in play while others are out of reach.

A face-up card that is not home lies on a host or takes up a column. Cards `away` are out of reach,
and `anchors` are those among them that serve as hosts. The foundations never fall below `home`.
"""

import numpy as np

from games.solver.core.compiling import Ints, compiled, inner
from games.solver.core.tallies import KING, Tally, digit, of_kind

# A word of counts has a hexadecimal digit for each rank. This one has 1 from the ace to the king.
_ONES = 0x11111111111110
_TOPS = 0x0888888888888888
_NEVER = 99

# A *way* to settle the ranks so far is found by the last rank's black and red cards that are home.
# It holds the columns taken, and that rank's black and red cards that want a host.
_COLUMNS, _BLACK, _RED = range(3)


def new_ways() -> Ints:
    """Working space for two ranks."""
    return np.zeros((2, 5, 5, 3), np.int64)


@compiled
def columns_enough(away: Tally, home: int, anchors: Tally) -> int:
    """A quick count that is never too low: each colour goes home until it would leave the other."""
    black_caps, red_caps = _caps(away.black), _caps(away.red)
    black_floor, red_floor = _at_home(home), _at_home(home >> 16)
    black_gone = black_caps - _excess(black_caps, (red_caps << 4) + 0x40)
    red_gone = red_caps - _excess(red_caps, (black_caps << 4) + 0x40)
    black = 4 * _ONES - _counts(away.black) - black_gone - _excess(black_floor, black_gone)
    red = 4 * _ONES - _counts(away.red) - red_gone - _excess(red_floor, red_gone)
    black_hosts, red_hosts = black + _counts(anchors.black), red + _counts(anchors.red)
    return _sum(_excess(black, red_hosts >> 4) + _excess(red, black_hosts >> 4))


@compiled
def columns_needed(
    ways: Ints, away: Tally, optional: Tally, home: int, anchors: Tally, limit: int
) -> int:
    """A count that is never too high. It stops counting once past `limit`.

    It goes up the ranks, trying every height that the foundations could have reached. Cards that
    are `optional` are out of reach or not, as suits best.
    """
    black_caps, red_caps = _caps(away.black) + 4, _caps(away.red) + 4
    black_floor, red_floor = _at_home(home) + 4, _at_home(home >> 16) + 4
    ways[0, 4, 4, _COLUMNS] = ways[0, 4, 4, _BLACK] = ways[0, 4, 4, _RED] = 0
    least = 0
    # Kings want hosts too, so the count runs on to a rank that has no cards.
    for rank in range(1, KING + 2):
        before, now, least = ways[rank - 1 & 1], ways[rank & 1], _NEVER
        blacks, reds = (
            _kind(away, optional, anchors, 2 * rank),
            _kind(away, optional, anchors, 2 * rank + 1),
        )
        for black in range(digit(black_floor, rank), digit(black_caps, rank) + 1):
            for red in range(digit(red_floor, rank), digit(red_caps, rank) + 1):
                columns = black_wants = red_wants = _NEVER
                for was_black in range(
                    max(black, digit(black_floor, rank - 1)), digit(black_caps, rank - 1) + 1
                ):
                    for was_red in range(
                        max(red, digit(red_floor, rank - 1)), digit(red_caps, rank - 1) + 1
                    ):
                        way = before[was_black, was_red]
                        black_up, red_short = _hosting(blacks, black, way[_RED])
                        red_up, black_short = _hosting(reds, red, way[_BLACK])
                        # Taking the least of each apart can only lower the count.
                        columns = min(columns, way[_COLUMNS] + red_short + black_short)
                        black_wants, red_wants = min(black_wants, black_up), min(red_wants, red_up)
                way = now[black, red]
                way[_COLUMNS], way[_BLACK], way[_RED] = columns, black_wants, red_wants
                least = min(least, columns)
        if least > limit:
            break
    return least


@inner
def _kind(away: Tally, optional: Tally, anchors: Tally, kind: int) -> tuple[int, int, int]:
    """Its cards that are within reach, those of them that need not be, and its anchors."""
    present = 4 - of_kind(away, kind) if kind >> 1 <= KING else 0
    return present, of_kind(optional, kind), of_kind(anchors, kind)


@inner
def _hosting(kind: tuple[int, int, int], gone: int, wanting: int) -> tuple[int, int]:
    """A kind's cards that are face up and loose, and the cards below that find no host.

    An optional card is brought in only to be a host, which saves a column and costs one at most.
    """
    present, optional, anchors = kind
    up = min(max(wanting - anchors, present - gone - optional, 0), present - gone)
    return up, max(wanting - anchors - up, 0)


@inner
def _caps(away: int) -> int:
    """For each rank, how many of a colour's foundations could have reached it."""
    caps = 0
    for suit in (away, away >> 2):
        for blocked in (suit >> 1 & _ONES, (suit | suit >> 1) & _ONES):
            caps += (blocked & -blocked) - 1 & _ONES
    return caps


@inner
def _at_home(home: int) -> int:
    """For each rank, how many of these four foundations have reached it."""
    counts = 0
    for foundation in range(4):
        counts += (16 << 4 * digit(home, foundation)) - 1 & _ONES
    return counts


@inner
def _counts(colour: int) -> int:
    return (colour & 3 * _ONES) + (colour >> 2 & 3 * _ONES)


@inner
def _excess(counts: int, others: int) -> int:
    """Digit by digit, how far `counts` is above `others`."""
    gaps = (counts | _TOPS) - others
    return gaps & (gaps & _TOPS) - ((gaps & _TOPS) >> 3)


@inner
def _sum(counts: int) -> int:
    pairs = (counts & 0x0F0F0F0F0F0F0F0F) + (counts >> 4 & 0x0F0F0F0F0F0F0F0F)
    return pairs * 0x0101010101010101 >> 56

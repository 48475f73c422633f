"""What the win chance is judged by: numbers that describe an outline, and so no hidden card."""

from functools import lru_cache
from typing import NamedTuple

from games.solver.codes import ALL_HOME, CODE, HOST, ONE, needs, tally
from games.solver.crowding import columns_needed
from games.solver.judgement import cost
from games.solver.outline import Outline

_KINGS = HOST[CODE["KS"]], HOST[CODE["KH"]]
_FIRST_HOST, _LAST_HOST = CODE["3C"] >> 1, CODE["KH"] >> 1
# How deep into the waste each reading of `_digging` goes.
_DEPTHS = (1, 2, 4, 7, 11, 104)
# The cards in one hexadecimal digit of a tally, which is one kind.
_IN_DIGIT = [(digit & 3) + (digit >> 2) for digit in range(16)]
# Ranks are counted in bands: aces, twos and threes, and so on, with kings alone.
_BAND = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6)


class _Waste(NamedTuple):
    cards: int = 0
    bands: tuple[int, ...] = (0,) * 7
    # Pairs of cards with the higher above the lower, and those of them in one suit.
    inversions: int = 0
    in_suit: int = 0
    twins: int = 0
    # Neighbours of which the lower can lie on the upper.
    fitting: int = 0
    # The columns needed while this waste is out of reach; the most for any part of it from the
    # bottom up; and the sum of their squares.
    columns: int = 0
    most_columns: int = 0
    strain: int = 0


def features(outline: Outline) -> list[float]:
    room, spare, depths, stock = outline.room, outline.spare, outline.depths, outline.stock
    waste, wanted = _waste(outline.waste), needs(outline.home)
    anchors = outline.anchors.replace(b"\0", b"")
    anchored = tally(anchors)
    unseen = ALL_HOME - outline.home - outline.loose - anchored - waste.cards
    face_down = sum(depths)
    hidden = stock + face_down or 1
    hosts = [kind for kind in range(_FIRST_HOST, _LAST_HOST + 1) if room[kind] > 0]
    homeless = [kind for kind in range(_LAST_HOST + 1) if room[kind] < 0]
    sought = [HOST[card] for card in anchors]
    buried = [outline.waste[::-1].find(card) + 1 for card in wanted.cards]
    lows = [low for _, low in wanted.heights]
    highs = [high for high, _ in wanted.heights]
    return [
        stock,
        stock**0.5,
        face_down,
        face_down**0.5,
        len(anchors),
        depths.count(1),
        spare,
        spare > 0,
        spare > 1,
        cost(outline),
        len(hosts),
        len(homeless),
        sum(homeless),
        -room[_KINGS[0]] - room[_KINGS[1]],
        sum([card >> 2 == 13 for card in anchors]),
        (unseen >> 8 * 13 & 85).bit_count() + 2 * (unseen >> 8 * 13 & 170).bit_count(),
        sum([room[kind] > 0 for kind in sought]),
        len(outline.steps_home(wanted.cards)),
        sum([_count(unseen, (kind - 2) ^ 1) for kind in hosts]) / hidden,
        sum([_count(unseen, kind) for kind in sought]) / hidden,
        sum([_count(unseen, kind) for kind in homeless]) / hidden,
        sum([unseen >> 2 * card & 3 for card in wanted.cards]) / hidden,
        sum([not _count(unseen, kind) for kind in sought]),
        sum([not _count(unseen, kind) for kind in homeless]),
        sum([not unseen >> 2 * card & 3 for card in wanted.cards]),
        sum(map(bool, buried)),
        sum(buried),
        max(buried, default=0),
        sum(lows),
        sum(highs),
        min(lows),
        max(lows),
        min(highs),
        max(highs),
        abs(lows[0] + lows[1] + highs[0] + highs[1] - wanted.total / 2),
        len(outline.waste),
        len(outline.waste) ** 0.5,
        *waste.bands,
        waste.inversions**0.5,
        waste.in_suit**0.5,
        waste.twins,
        waste.fitting,
        waste.columns,
        waste.most_columns,
        waste.strain**0.5,
        *_digging(outline),
    ]


def _count(cards: int, kind: int) -> int:
    return _IN_DIGIT[cards >> 4 * kind & 15]


@lru_cache(maxsize=1 << 14)
def _waste(waste: bytes) -> _Waste:
    if not waste:
        return _Waste()
    top, below = waste[-1], waste[:-1]
    before, band = _waste(below), _BAND[top >> 2]
    cards = before.cards + ONE[top]
    lower = [card for card in below if card >> 2 < top >> 2]
    columns = columns_needed(cards, 0, 0, 0)
    return _Waste(
        cards,
        (*before.bands[:band], before.bands[band] + 1, *before.bands[band + 1 :]),
        before.inversions + len(lower),
        before.in_suit + sum([card & 3 == top & 3 for card in lower]),
        before.twins + (top in below),
        before.fitting + (bool(below) and HOST[below[-1]] == top >> 1),
        columns,
        max(columns, before.most_columns),
        before.strain + columns**2,
    )


def _digging(outline: Outline) -> list[float]:
    """Take the waste down onto the table as it stands: the columns short, and how far it gets."""
    room, spare, home = outline.room.tolist(), outline.spare, outline.home
    readings: list[float] = []
    short = reached = 0
    for depth, card in enumerate(outline.waste[::-1], 1):
        # More of the rank below are home than of this card, or it is an ace.
        if card < 8 or home >> 2 * card - 8 & 3 > home >> 2 * card & 3:
            home += ONE[card]
        else:
            room[HOST[card]] -= 1
            spare -= room[HOST[card]] < 0
            short = max(short, -spare)
            spare += room[card >> 1] < 0
            room[card >> 1] += 1
        reached += not short
        if depth in _DEPTHS:
            readings.append(short)
    readings += [short] * (len(_DEPTHS) - len(readings))
    return [*readings, reached**0.5, (len(outline.waste) - reached) ** 0.5, spare]

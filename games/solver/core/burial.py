"""Spots a waste that can never be dug out, long before a search would run into it.

A win takes the waste down card by card. At each of those moments the cards still in it are out of
reach, and the rest must fit on the table. docs/solver.md gives the argument.
"""

from typing import NamedTuple

import numpy as np

from games.solver.core import bits
from games.solver.core.compiling import Ints, Records, compiled, inner
from games.solver.core.crowding import columns_enough, columns_needed, new_ways
from games.solver.core.outline import COLUMNS, FULL_STOCK, Outline, depth, place
from games.solver.core.tallies import Tally, added

# How many covers are tried for one moment before the cards get the benefit of the doubt: for the
# waste that a search starts with, and for each of the thousands that it goes on to make.
_FIRST_EFFORT, _LATER_EFFORT = 3000, 30

# A *cover* says how many cards of each column are still face down, as an outline's `depths` does.
# `least` is the fewest cards that the stock must have for the waste to be dug out, and `cover` is
# what then let the cards fit, which will probably do so again with one more buried.
_BURIAL = np.dtype([("waste", np.int64), ("least", np.int32), ("cover", np.int32)])


class Burials(NamedTuple):
    """Judges the outlines that can follow one start."""

    start: Outline
    deck: Ints
    columns: int
    # By a hash of the waste. One that is forgotten is worked out again.
    known: Records
    ways: Ints
    # Covers still to try, each with the first column that may be added to it.
    pending: Ints


def new_burials(start: Outline, deck: Ints, columns: int, wastes: int = 1 << 17) -> Burials:
    pending = np.zeros((3 * COLUMNS**2, 2), np.int64)
    return Burials(start, deck, columns, np.zeros(wastes, _BURIAL), new_ways(), pending)


@compiled
def is_hopeless(burials: Burials, waste: int, stock: int) -> bool:
    known, bottom = burials.known, waste
    while bottom and known[_slot(known, bottom)]["waste"] != bottom:
        bottom ^= 1 << bits.highest(bottom)
    least = cover = 0
    if bottom:
        least, cover = known[_slot(known, bottom)]["least"], known[_slot(known, bottom)]["cover"]
    while bottom != waste:
        bottom |= 1 << bits.lowest(waste ^ bottom)
        least, cover = _burial(burials, bottom, least, cover)
        it = known[_slot(known, bottom)]
        it["waste"], it["least"], it["cover"] = bottom, least, cover
    return least > stock


@inner
def _slot(known: Records, waste: int) -> int:
    return bits.mixed(waste, 0) & len(known) - 1


@inner
def _burial(burials: Burials, waste: int, least: int, cover: int) -> tuple[int, int]:
    """`least` and `cover` are those of the waste without its top card."""
    start, deck = burials.start, burials.deck
    effort = _LATER_EFFORT if waste & ~start.waste else _FIRST_EFFORT
    # The most cards that the stock can have beside this waste.
    most = min(start.stock, FULL_STOCK - 1 - bits.highest(waste))
    away = Tally(0, 0)
    for at in range(FULL_STOCK):
        away = added(away, deck[at], waste >> at & 1 | (at >= FULL_STOCK - least))
    while least <= most:
        found = _find_cover(burials, away, cover, effort)
        if found >= 0:
            return least, found
        least += 1
        away = added(away, deck[FULL_STOCK - least], 1)
    return least, cover


@inner
def _find_cover(burials: Burials, away: Tally, guess: int, effort: int) -> int:
    """-1 only if the other cards cannot fit, however deep each column is dug."""
    if _fits(burials, away, guess, COLUMNS):
        return guess
    pending, waiting = burials.pending, 1
    pending[0, 0] = pending[0, 1] = 0
    for _ in range(effort):
        waiting -= 1
        cover, first = pending[waiting, 0], pending[waiting, 1]
        if cover != guess and _fits(burials, away, cover, COLUMNS):
            return int(cover)
        for column in range(first, COLUMNS):
            deepest = depth(burials.start.depths, column)
            if deepest and not _fits(burials, away, cover, column):
                break
            for height in range(1, deepest + 1):
                pending[waiting, 0], pending[waiting, 1] = cover | height << 2 * column, column + 1
                waiting += 1
        if not waiting:
            return -1
    return guess


@inner
def _fits(burials: Burials, away: Tally, cover: int, undecided: int) -> bool:
    """From the column `undecided` on, face-down cards are out of reach or not, as suits best."""
    start, deck, free = burials.start, burials.deck, burials.columns
    anchors = optional = Tally(0, 0)
    for column in range(COLUMNS):
        height = depth(cover, column)
        if height:
            free -= 1
            anchors = added(anchors, deck[place(column, height)], 1)
            for at in range(height + 1):
                away = added(away, deck[place(column, at)], 1)
        elif column >= undecided:
            for at in range(depth(start.depths, column)):
                optional = added(optional, deck[place(column, at)], 1)
    if columns_enough(away, start.home, anchors) <= free:
        return True
    return columns_needed(burials.ways, away, optional, start.home, anchors, free) <= free

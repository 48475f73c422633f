"""A depth-first search, which proves a loss in far less time and memory than a best-first one.

No step can be reversed, so an outline is lost once all that follow it are.
"""

from typing import NamedTuple

import numpy as np

from games.engine.moves import WASTE
from games.solver.core import bits, tallies
from games.solver.core import tree as trees
from games.solver.core.burial import Burials, is_hopeless
from games.solver.core.compiling import Ints, Records, compiled, inner
from games.solver.core.lost import is_lost, note_lost
from games.solver.core.outline import (
    FULL_STOCK,
    HOMEWARD,
    TURN,
    Outline,
    after,
    host,
    reaches,
    useful_steps,
)
from games.solver.core.sweeps import LOST, UNKNOWN, WON

# An outline on the way down, with the steps still to try from it, the one being tried, and how many
# outlines had been visited before it. It is `turned` if a turn of the stock led to it.
_LEVEL = np.dtype(
    [*trees.OUTLINE, *((field, np.int64) for field in ("untried", "step", "turned", "before"))]
)
# A proof's `numbers`.
DEPTH, VISITS = range(2)


class Proof(NamedTuple):
    burials: Burials
    lost: Ints
    levels: Records
    numbers: Ints


def new_proof(burials: Burials, lost: Ints) -> Proof:
    return Proof(burials, lost, np.zeros(trees.LONGEST, _LEVEL), np.zeros(2, np.int64))


@compiled
def prove(proof: Proof, visits: int) -> int:
    """The verdict after so many more outlines. For a win, the levels' steps are the way to it."""
    burials, lost, levels, numbers = proof
    deck, level, visited = burials.deck, numbers[DEPTH], numbers[VISITS]
    verdict, pause = LOST, visited + visits
    if not visited:
        start, level, visited = burials.start, 1, 1
        if start.home == tallies.ALL_HOME:
            return WON
        trees.write(levels, 0, start)
        levels[0]["untried"] = useful_steps(start, deck)
    while level and verdict == LOST:
        it, outline = levels[level - 1], trees.read(levels, level - 1)
        if not it["untried"]:
            # One that was turned to has had only some of its steps tried.
            if not it["turned"]:
                note_lost(lost, outline, visited - it["before"])
            level -= 1
            continue
        step = it["step"] = _first(it["untried"])
        it["untried"] ^= 1 << step
        outline, turned = after(outline, step, deck), step == TURN
        if outline.home == tallies.ALL_HOME:
            verdict = WON
        elif turned and is_hopeless(burials, outline.waste, outline.stock):
            continue
        elif turned or not is_lost(lost, outline):
            trees.write(levels, level, outline)
            it, level, visited = levels[level], level + 1, visited + 1
            it["turned"], it["before"] = turned, visited
            it["untried"] = _after_turn(outline, deck) if turned else useful_steps(outline, deck)
            if visited >= pause:
                verdict = UNKNOWN
    numbers[DEPTH], numbers[VISITS] = level, visited
    return verdict


@inner
def _first(untried: int) -> int:
    """A turn comes last, since it is the least likely to win."""
    return bits.lowest(untried & ~(1 << TURN) or untried)


@inner
def _after_turn(outline: Outline, deck: Ints) -> int:
    """Turn the stock only to play from it, since every other step can come first."""
    card = deck[FULL_STOCK - 1 - outline.stock]
    if tallies.forced(outline.home) >> card & 1:
        return 1 << HOMEWARD + WASTE
    home, column = tallies.wanted(outline.home) >> card & 1, reaches(outline, host(card))
    return int(home << HOMEWARD + WASTE | column << WASTE | (outline.stock > 0) << TURN)

"""A best-first search for a win that forgets no outline, so running out of them is a proof.

There is a queue for each size of stock, and each gets its turn: with one queue, the search would
never go back on an early mistake.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from games.solver.core import bits, tallies
from games.solver.core import tree as trees
from games.solver.core.compiling import Ints, Records, compiled, inner
from games.solver.core.judgement import cost
from games.solver.core.lost import is_lost
from games.solver.core.outline import Outline, after, forced_step, steps
from games.solver.core.tree import ROOT, SIZE, Tree

LOST, UNKNOWN, WON = range(3)

# Outlines taken from each queue in a sweep. The last queue has the whole endgame to get through.
_FIRST_WIDTH, _WIDENING, _FULL_WIDTH, _ENDGAME_WIDER = 4.0, 1.3, 300.0, 15

# Seeing every card, the search can be greedier than the bot.
IN_WASTE, _HOME, _SPARE_COLUMN = 9, -1, 3
# Sets back an outline whose waste has often been queued, so that no one waste fills a queue.
_SAMENESS = 15


class Search(NamedTuple):
    tree: Tree
    # How often each waste has been queued, by a hash of it.
    wastes: Records
    # Outlines to skip.
    lost: Ints


def new_search(outlines: int, lost: Ints) -> Search:
    return Search(trees.new_tree(outlines), np.zeros(2 * outlines + 2, np.int32), lost)


@compiled
def sweep(
    search: Search, start: Outline, deck: Ints, outlines: int, in_waste: int
) -> tuple[int, int]:
    """The verdict within so many outlines, and the node that wins.

    `in_waste` is what each card in the waste counts against an outline.
    """
    tree, wastes = search.tree, search.wastes[: 2 << bits.highest(outlines | 1)]
    trees.clear(tree, outlines + trees.LONGEST, start.stock)
    for at in range(len(wastes)):
        wastes[at] = 0
    search = Search(tree, wastes, search.lost)
    won = _add(search, start, deck, ROOT - 1, 0, in_waste)
    if won:
        return WON, won
    width, waiting = _FIRST_WIDTH, True
    while waiting:
        waiting = False
        for stock in range(start.stock, -1, -1):
            for _ in range(int(width * (1 if stock else _ENDGAME_WIDER))):
                if not trees.is_waiting(tree, stock):
                    break
                node, waiting = trees.pop(tree, stock), True
                outline = trees.read(tree.nodes, node)
                choices = steps(outline, deck)
                while choices:
                    if tree.numbers[SIZE] >= outlines:
                        return UNKNOWN, 0
                    step, choices = bits.lowest(choices), choices & choices - 1
                    won = _add(search, after(outline, step, deck), deck, node, step, in_waste)
                    if won:
                        return WON, won
        width = min(width * _WIDENING, _FULL_WIDTH)
    return LOST, 0


@inner
def _add(search: Search, outline: Outline, deck: Ints, node: int, step: int, in_waste: int) -> int:
    """Queue what the forced steps make of an outline. If that is a win, return its node."""
    while True:
        node = 0 if is_lost(search.lost, outline) else trees.add(search.tree, outline, node, step)
        if not node:
            return 0
        forced = forced_step(outline, deck)
        if not forced:
            break
        step = bits.lowest(forced)
        outline = after(outline, step, deck)
    if outline.home == tallies.ALL_HOME:
        return node
    waste = bits.mixed(outline.stock, outline.waste) & len(search.wastes) - 1
    search.wastes[waste] += 1
    value = (
        cost(outline, deck)
        + in_waste * bits.count(outline.waste)
        + _HOME * tallies.total(outline.home)
        + _SPARE_COLUMN * outline.spare
        + _SAMENESS * sqrt(search.wastes[waste])
    )
    trees.push(search.tree, node, value)
    return 0

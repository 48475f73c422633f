"""A quick look ahead, on a deck in which every card that cannot be seen is blank."""

from math import inf

from games.solver.core import bits
from games.solver.core import tree as trees
from games.solver.core.compiling import Ints, compiled, inner
from games.solver.core.judgement import table_cost, waste_cost
from games.solver.core.lost import new_table
from games.solver.core.outline import (
    TURN,
    Outline,
    after,
    forced_step,
    is_open,
    steps,
    useful_steps,
)
from games.solver.core.sweeps import IN_WASTE, WON, Search, new_search, sweep
from games.solver.core.tree import ROOT, SIZE, Tree

# Budgets count outlines, not seconds, so that the same board always gets the same plan.
LOOK, DEEP_LOOK = 60, 400
# How many times as far it looks once the stock is out.
_LAST_LOOK = 5
_ENDGAME = 1500


def new_scratch() -> Search:
    """Working space for plans and rollouts."""
    return new_search(max(_LAST_LOOK * DEEP_LOOK, _ENDGAME), new_table(4))


@compiled
def plan(scratch: Search, start: Outline, seen: Ints, look: int, whim: float, seed: int) -> int:
    """Trace the steps to the best outline in sight, and say how many: none if nothing gains.

    It looks at about `look` outlines, and misjudges each at random by up to `whim`.
    """
    tree = scratch.tree
    forced = forced_step(start, seen)
    if forced:
        tree.path[0] = bits.lowest(forced)
        return 1
    if is_open(start):
        verdict, node = sweep(scratch, start, seen, _ENDGAME, IN_WASTE)
        if verdict == WON:
            return trees.trace(tree, node)
    best = ROOT
    if steps(start, seen) & ~(1 << TURN):
        best = _look(tree, start, seen, look if start.stock else _LAST_LOOK * look, whim, seed)
    if best == ROOT and start.stock:
        tree.path[0] = TURN
        return 1
    return trees.trace(tree, best)


@inner
def _look(tree: Tree, start: Outline, seen: Ints, outlines: int, whim: float, seed: int) -> int:
    """Fill the tree with so many outlines that turn no card, and return the best node."""
    trees.clear(tree, outlines + 32, start.stock)
    trees.add(tree, start, 0, 0)
    # A step can only take the waste's top card, so the waste has one cost for each length.
    of_waste, shortest = tree.costs, bits.count(start.waste)
    of_waste[shortest] = waste_cost(start.waste, seen)
    value = of_waste[shortest] + table_cost(start) + _error(whim, seed, ROOT)
    trees.push(tree, ROOT, value)
    # With no stock to turn, standing still is no choice, and a plan has to gain something.
    best, least = ROOT, value if start.stock else inf
    while trees.is_waiting(tree, start.stock) and tree.numbers[SIZE] < outlines:
        parent = trees.pop(tree, start.stock)
        before = trees.read(tree.nodes, parent)
        choices = useful_steps(before, seen) & ~(1 << TURN)
        while choices:
            step, choices = bits.lowest(choices), choices & choices - 1
            outline = after(before, step, seen)
            node = trees.add(tree, outline, parent, step)
            if not node:
                continue
            length = bits.count(outline.waste)
            if length < shortest:
                of_waste[length], shortest = waste_cost(outline.waste, seen), length
            value = of_waste[length] + table_cost(outline) + _error(whim, seed, node)
            trees.push(tree, node, value)
            if value < least and _gains(start, outline):
                best, least = node, value
    return best


@inner
def _gains(start: Outline, outline: Outline) -> bool:
    return start.stock > 0 or outline.home != start.home or outline.depths != start.depths


@inner
def _error(whim: float, seed: int, node: int) -> float:
    return whim * (bits.mixed(seed, node) & 0xFFFF) / 0x10000 if whim else 0.0

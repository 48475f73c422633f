"""The outlines that a search has met, each with the step that led to it, and queues of them."""

from typing import NamedTuple

import numpy as np

from games.solver.core import bits
from games.solver.core.compiling import Floats, Ints, Records, compiled, inlined, inner
from games.solver.core.outline import FULL_STOCK, Outline, key

OUTLINE = [(field, np.int64) for field in Outline._fields]
_LINKS = [(field, np.int32) for field in ("parent", "step", "left", "right")]
_NODE = np.dtype([*OUTLINE, ("value", np.float64), *_LINKS])

# Nodes are numbered from 1, so that 0 can mean none.
ROOT = 1
# A search looks at its limit only between outlines, and one outline can add this many more.
_OVERRUN = 512
# No game has more steps.
LONGEST = 320

# The tree's `numbers`: how many nodes it has, the mask of the slots in use, and then the first
# node of the queue for each size of stock.
SIZE, _MASK, _QUEUES = 0, 1, 2


class Tree(NamedTuple):
    nodes: Records
    # A hash table of nodes' numbers.
    slots: Records
    numbers: Ints
    # The steps from the root to the node that was last traced.
    path: Ints
    # For a search to note a cost for each length of waste.
    costs: Floats


def new_tree(outlines: int) -> Tree:
    """With space for so many. Memory that is never touched costs nothing."""
    most = outlines + _OVERRUN
    slots = np.zeros(1 << (2 * most).bit_length(), np.int32)
    numbers = np.zeros(_QUEUES + FULL_STOCK + 1, np.int64)
    return Tree(
        np.empty(most, _NODE), slots, numbers, np.zeros(LONGEST, np.int64), np.zeros(FULL_STOCK + 1)
    )


@inner
def clear(tree: Tree, outlines: int, stock: int) -> None:
    """Get ready for at most so many outlines, with at most so many cards in the stock."""
    slots = 2 << bits.highest(outlines + outlines // 2)
    for slot in range(slots):
        tree.slots[slot] = 0
    for queue in range(stock + 1):
        tree.numbers[_QUEUES + queue] = 0
    tree.numbers[SIZE], tree.numbers[_MASK] = 0, slots - 1


@inlined
def read(records: Records, at: int) -> Outline:
    it = records[at]
    return Outline(
        it["home"],
        it["depths"],
        it["black_loose"],
        it["red_loose"],
        it["even_room"],
        it["odd_room"],
        it["spare"],
        it["waste"],
        it["stock"],
    )


@inlined
def write(records: Records, at: int, outline: Outline) -> None:
    it = records[at]
    it["home"], it["depths"], it["black_loose"], it["red_loose"] = outline[:4]
    it["even_room"], it["odd_room"], it["spare"], it["waste"], it["stock"] = outline[4:]


@inlined
def add(tree: Tree, outline: Outline, parent: int, step: int) -> int:
    """The new node, or none if the outline has been met."""
    name = key(outline)
    slot = bits.mixed(name[0], name[1]) & tree.numbers[_MASK]
    while tree.slots[slot]:
        if key(read(tree.nodes, tree.slots[slot])) == name:
            return 0
        slot = slot + 1 & tree.numbers[_MASK]
    tree.numbers[SIZE] += 1
    node = int(tree.numbers[SIZE])
    tree.slots[slot] = node
    write(tree.nodes, node, outline)
    tree.nodes[node]["parent"], tree.nodes[node]["step"] = parent, step
    return node


@inner
def is_waiting(tree: Tree, stock: int) -> bool:
    return bool(tree.numbers[_QUEUES + stock])


@inlined
def push(tree: Tree, node: int, value: float) -> None:
    it = tree.nodes[node]
    it["value"], it["left"], it["right"] = value, 0, 0
    queue = _QUEUES + it["stock"]
    tree.numbers[queue] = _merged(tree.nodes, node, tree.numbers[queue])


@inlined
def pop(tree: Tree, stock: int) -> int:
    """The node of least value in that queue."""
    node = int(tree.numbers[_QUEUES + stock])
    it = tree.nodes[node]
    tree.numbers[_QUEUES + stock] = _merged(tree.nodes, it["left"], it["right"])
    return node


@inner
def _merged(nodes: Records, one: int, other: int) -> int:
    """Each queue is a skew heap. Node 0 holds the place of the result's parent."""
    last = 0
    while one and other:
        if nodes[other]["value"] < nodes[one]["value"]:
            one, other = other, one
        nodes[last]["left"] = one
        last, one = one, nodes[one]["right"]
        nodes[last]["right"] = nodes[last]["left"]
    nodes[last]["left"] = one or other
    return int(nodes[0]["left"])


@compiled
def trace(tree: Tree, node: int) -> int:
    """Write the steps that lead to a node in `path`, and say how many there are."""
    length, at = 0, node
    while at > ROOT:
        length, at = length + 1, tree.nodes[at]["parent"]
    for index in range(length - 1, -1, -1):
        tree.path[index], node = tree.nodes[node]["step"], tree.nodes[node]["parent"]
    return length

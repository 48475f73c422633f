"""Outlines that are proved lost. The table has a fixed size, and forgets the cheapest proofs."""

import numpy as np

from games.solver.core import bits
from games.solver.core.compiling import Ints, compiled, inlined
from games.solver.core.outline import Outline, key

# A bucket is four keys of two words, which is one line of the processor's cache.
_BUCKET = 8
# A key's first word has bits to spare from here, for the logarithm of what its proof took.
_EFFORT = 59
_NAME = (1 << _EFFORT) - 1


def new_table(outlines: int) -> Ints:
    """`outlines` is a power of two, from four."""
    return np.zeros(2 * outlines, np.int64)


@inlined
def _bucket(table: Ints, first: int, second: int) -> int:
    return bits.mixed(first, second) & len(table) - _BUCKET


@compiled
def is_lost(table: Ints, outline: Outline) -> bool:
    first, second = key(outline)
    start, found = _bucket(table, first, second), False
    for at in range(start, start + _BUCKET, 2):
        found |= (table[at] & _NAME == first) & (table[at + 1] == second)
    return found


@inlined
def note_lost(table: Ints, outline: Outline, effort: int) -> None:
    first, second = key(outline)
    start = cheapest = _bucket(table, first, second)
    for at in range(start + 2, start + _BUCKET, 2):
        if table[at] < table[cheapest]:
            cheapest = at
    table[cheapest] = first | min(bits.highest(effort | 1), 15) << _EFFORT
    table[cheapest + 1] = second

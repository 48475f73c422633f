"""Decides whether a position can be won, seeing every card."""

from math import inf
from time import process_time
from typing import NamedTuple

from games.engine.position import Position
from games.solver.core import proofs, sweeps, tree
from games.solver.core.burial import is_hopeless, new_burials
from games.solver.core.lost import is_lost, new_table
from games.solver.findings import Solution, Verdict
from games.solver.layout import Layout, Step, layout_of
from games.solver.lines import line_of

__all__ = ["MOST_OUTLINES", "VERDICTS", "Outcome", "Searcher", "Solution", "solve"]

# What one best-first search may hold, and how many lost outlines are remembered: 14 MB and 32 MB.
MOST_OUTLINES, _MOST_LOST = 120_000, 1 << 21

# Most deals are won within the first try's outlines. One that resists usually yields to a fresh
# search with another weight on the waste's length.
_TRIES = [(10_000, sweeps.IN_WASTE), *((MOST_OUTLINES, weight) for weight in (100, 30, 60, 200))]
# A proof looks at the clock after so many outlines.
_STRIDE = 20_000

VERDICTS: dict[int, Verdict] = {sweeps.WON: "won", sweeps.LOST: "lost", sweeps.UNKNOWN: "unknown"}


class Outcome(NamedTuple):
    verdict: Verdict
    steps: tuple[Step, ...] = ()


def solve(position: Position, seconds: float = 2.0, max_outlines: float = inf) -> Solution:
    """Search for `seconds` of CPU time, and through about `max_outlines` at most."""
    layout, searcher = layout_of(position), Searcher(len(position.columns))
    # The first search in a process loads the compiled code, which is not counted.
    searcher.prove(layout, inf, 1)
    deadline, left = process_time() + 0.95 * seconds, max_outlines
    found = Outcome("unknown")
    for outlines, in_waste in _TRIES:
        if found.verdict == "unknown" and left > 0 and process_time() < deadline:
            found = searcher.sweep(layout, int(min(outlines, left)), in_waste)
            left -= outlines
            if found.verdict == "unknown" and searcher.is_buried(layout):
                found = Outcome("lost")
    if found.verdict == "unknown":
        found = searcher.prove(layout, deadline, left)
    return Solution(found.verdict, line_of(position, found.steps))


class Searcher:
    """Searches outlines of one layout, and skips those that it has proved lost."""

    def __init__(self, columns: int, most_lost: int = _MOST_LOST) -> None:
        self._columns, self._lost = columns, new_table(most_lost)
        self._search = sweeps.new_search(MOST_OUTLINES, self._lost)

    def sweep(self, layout: Layout, outlines: int, in_waste: int = sweeps.IN_WASTE) -> Outcome:
        """Best first, which finds wins. `in_waste` is what a card in the waste counts against."""
        verdict, node = sweeps.sweep(self._search, *layout, outlines, in_waste)
        path = self._search.tree.path[: tree.trace(self._search.tree, node)]
        return Outcome(VERDICTS[verdict], layout.along(path))

    def is_buried(self, layout: Layout) -> bool:
        """Whether it is lost for a reason that takes no search."""
        outline, burials = layout.outline, new_burials(*layout, self._columns, 64)
        return is_lost(self._lost, outline) or is_hopeless(burials, outline.waste, outline.stock)

    def prove(self, layout: Layout, deadline: float, outlines: float = inf) -> Outcome:
        """Depth first, until `deadline`, which is a reading of `time.process_time`."""
        proof = proofs.new_proof(new_burials(*layout, self._columns), self._lost)
        verdict = sweeps.UNKNOWN
        while verdict == sweeps.UNKNOWN and outlines > 0 and process_time() < deadline:
            verdict = proofs.prove(proof, int(min(outlines, _STRIDE)))
            outlines -= _STRIDE
        path = proof.levels["step"][: proof.numbers[proofs.DEPTH]] if verdict == sweeps.WON else ()
        return Outcome(VERDICTS[verdict], layout.along(path))

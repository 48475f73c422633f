"""Decides whether a position can be won, seeing every card."""

import gc
from collections import Counter
from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import heappop, heappush
from math import sqrt
from time import process_time
from typing import Literal

from games.engine.position import Position
from games.solver.burial import Burials
from games.solver.codes import ALL_HOME, needs
from games.solver.judgement import cost
from games.solver.lines import line_of
from games.solver.outline import Key, Outline, Secrets, Step, secrets_of

Verdict = Literal["won", "lost", "unknown"]

MAX_OUTLINES = 500_000

# Most deals are won within the first number of outlines. Past the second, a proof is likelier.
_QUICK_WIN, _SLOW_WIN = 3000, 200_000

# Outlines taken from each queue in a sweep. The last queue has the whole endgame to get through.
_FIRST_WIDTH, _WIDENING, _FULL_WIDTH, _ENDGAME_WIDER = 4.0, 1.3, 300.0, 15

# Seeing every card, the search can be greedier than the bot.
_IN_WASTE, _HOME, _SPARE_COLUMN = 9, -1, 3
# Sets back an outline whose waste has often been queued, so that no one waste fills a queue.
_SAMENESS = 15

# The steps that led to an outline, last first.
_Trail = tuple[Step, "_Trail"] | None


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[str, ...] = ()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search makes no cycles, and looking for them would take a third of its time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@collector_paused()
def solve(position: Position, seconds: float = 2.0, max_outlines: int = MAX_OUTLINES) -> Solution:
    """Search for `seconds` of CPU time, holding about `max_outlines` in memory at most."""
    # The rest of the budget goes on writing the line, or on freeing the memory.
    deadline = process_time() + 0.95 * seconds
    start, secrets = Outline(position), secrets_of(position)
    search = Search(start, secrets)
    verdict = search.run(deadline, min(_QUICK_WIN, max_outlines))
    if verdict == "unknown" and process_time() < deadline:
        burials = Burials(start, secrets)
        if burials.hopeless(start):
            return Solution("lost")
        search.run(deadline, min(_SLOW_WIN, max_outlines))
        verdict = search.run(deadline, max_outlines, burials)
    return Solution(verdict, line_of(position, search.steps))


class Search:
    """A best-first search that forgets no outline, so running out of them is a proof.

    There is a queue for each size of stock, and each gets its turn: with one queue, the search
    would never go back on an early mistake. Outlines in `lost` are known to be so, and skipped.
    """

    def __init__(self, start: Outline, secrets: Secrets, lost: AbstractSet[Key] = frozenset()):
        self.seen: set[Key] = set()
        # The winning steps, once found.
        self.steps: list[Step] = []
        self._won = False
        self._secrets, self._lost = secrets, lost
        self._width = _FIRST_WIDTH
        self._wastes: Counter[tuple[bytes, int]] = Counter()
        self._queues: list[list[tuple[float, int, Outline, _Trail]]] = [
            [] for _ in range(start.stock + 1)
        ]
        self._add(start, None)

    def run(self, deadline: float, max_outlines: int, burials: Burials | None = None) -> Verdict:
        """Search on until `deadline`, a reading of `time.process_time`.

        With `burials` each outline costs more, but a proof needs far fewer.
        """
        while any(self._queues) and not self._won:
            for stock, queue in reversed(list(enumerate(self._queues))):
                for _ in range(int(self._width * (1 if stock else _ENDGAME_WIDER))):
                    if self._won or not queue:
                        break
                    if len(self.seen) >= max_outlines or process_time() >= deadline:
                        return "unknown"
                    _, _, outline, trail = heappop(queue)
                    if not (burials and burials.hopeless(outline)):
                        for step in outline.steps():
                            self._add(outline.after(step, self._secrets), (step, trail))
            self._width = min(self._width * _WIDENING, _FULL_WIDTH)
        return "won" if self._won else "lost"

    def _add(self, outline: Outline, trail: _Trail) -> None:
        seen = self.seen
        while True:
            key = outline.key()
            if key in seen or key in self._lost:
                return
            seen.add(key)
            wanted = needs(outline.home)
            if not (forced := outline.steps_home(wanted.forced)):
                break
            outline, trail = outline.after(forced[0], self._secrets), (forced[0], trail)

        if outline.home == ALL_HOME:
            self._won = True
            while trail:
                step, trail = trail
                self.steps.insert(0, step)
            return
        waste = key[2:]
        self._wastes[waste] = repeats = self._wastes.get(waste, 0) + 1
        value = (
            cost(outline)
            + _IN_WASTE * len(outline.waste)
            + _HOME * wanted.total
            + _SPARE_COLUMN * outline.spare
            + _SAMENESS * sqrt(repeats)
        )
        heappush(self._queues[outline.stock], (value, -len(seen), outline, trail))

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
from games.solver.outline import TURN, Key, Outline, Secrets, Step, secrets_of

Verdict = Literal["won", "lost", "unknown"]

MAX_OUTLINES = 500_000

# Most deals are won within the first number of outlines. Past the second, a proof is likelier.
_QUICK_WIN, _SLOW_WIN = 10_000, 200_000

# Outlines taken from each queue in a sweep. The last queue has the whole endgame to get through.
_FIRST_WIDTH, _WIDENING, _FULL_WIDTH, _ENDGAME_WIDER = 4.0, 1.3, 300.0, 15

# Seeing every card, the search can be greedier than the bot.
_IN_WASTE, _HOME, _SPARE_COLUMN = 9, -1, 3
# A deal that resists that usually yields to a fresh search that is bent on keeping the waste short.
_DIGGING = 100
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
    deadline = process_time() + 0.92 * seconds
    start, secrets = Outline(position), secrets_of(position)
    search = Search(start, secrets)
    verdict = search.run(deadline, min(_QUICK_WIN, max_outlines))
    if verdict == "unknown" and process_time() < deadline:
        burials = Burials(start, secrets)
        if burials.hopeless(start):
            return Solution("lost")
        search = Search(start, secrets, in_waste=_DIGGING)
        search.run(deadline, min(_SLOW_WIN, max_outlines))
        verdict = search.exhaust(deadline, max_outlines, burials)
    return Solution(verdict, line_of(position, search.steps))


class Search:
    """A best-first search that forgets no outline, so running out of them is a proof.

    There is a queue for each size of stock, and each gets its turn: with one queue, the search
    would never go back on an early mistake. Outlines in `lost` are known to be so, and skipped.
    `in_waste` is what each card in the waste counts against an outline.
    """

    def __init__(
        self,
        start: Outline,
        secrets: Secrets,
        lost: AbstractSet[Key] = frozenset(),
        in_waste: int = _IN_WASTE,
    ) -> None:
        self.seen: set[Key] = set()
        # The winning steps, once found.
        self.steps: list[Step] = []
        self._won = False
        self._secrets, self._lost, self._in_waste = secrets, lost, in_waste
        self._width = _FIRST_WIDTH
        self._wastes: Counter[tuple[bytes, int]] = Counter()
        self._queues: list[list[tuple[float, int, Outline, _Trail]]] = [
            [] for _ in range(start.stock + 1)
        ]
        # Once `exhaust` has given up on ordering them, outlines wait here instead.
        self._stack: list[tuple[Outline, _Trail]] | None = None
        self._add(start, None)

    def run(self, deadline: float, max_outlines: int) -> Verdict:
        """Search on until `deadline`, a reading of `time.process_time`."""
        while any(self._queues) and not self._won:
            for stock, queue in reversed(list(enumerate(self._queues))):
                for _ in range(int(self._width * (1 if stock else _ENDGAME_WIDER))):
                    if self._won or not queue:
                        break
                    if len(self.seen) >= max_outlines or process_time() >= deadline:
                        return "unknown"
                    _, _, outline, trail = heappop(queue)
                    for step in outline.steps():
                        self._add(outline.after(step, self._secrets), (step, trail))
            self._width = min(self._width * _WIDENING, _FULL_WIDTH)
        return "won" if self._won else "lost"

    def exhaust(self, deadline: float, max_outlines: int, burials: Burials) -> Verdict:
        """Finish the search in no order, which proves a loss sooner. `run` cannot follow it."""
        self._stack = stack = [entry[2:] for queue in self._queues for entry in queue]
        while stack and not self._won:
            if len(self.seen) >= max_outlines or process_time() >= deadline:
                return "unknown"
            outline, trail = stack.pop()
            if not burials.hopeless(outline):
                self._leap(outline, trail, burials)
        return "won" if self._won else "lost"

    def _leap(self, outline: Outline, trail: _Trail, burials: Burials) -> None:
        """Turn the stock only to play from it, since every other step can come first."""
        secrets, stock = self._secrets, outline.stock
        for step in outline.steps():
            if step is not TURN:
                self._add(outline.after(step, secrets), (step, trail))
        for turned, step in outline.turned_plays(secrets):
            if burials.hopeless(turned):
                return
            while stock > turned.stock:
                stock, trail = stock - 1, (TURN, trail)
            self._add(turned.after(step, secrets), (step, trail))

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
        if self._stack is not None:
            self._stack.append((outline, trail))
            return
        waste = key[2:]
        self._wastes[waste] = repeats = self._wastes.get(waste, 0) + 1
        value = (
            cost(outline)
            + self._in_waste * len(outline.waste)
            + _HOME * wanted.total
            + _SPARE_COLUMN * outline.spare
            + _SAMENESS * sqrt(repeats)
        )
        heappush(self._queues[outline.stock], (value, -len(seen), outline, trail))

"""Decides whether a position can be won, seeing every card."""

from dataclasses import dataclass
from heapq import heappop, heappush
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

# Most deals are won within this many outlines, and sooner without looking for hopeless wastes.
TRUSTING = 2000

# The steps that led to an outline, last first.
_Trail = tuple[Step, "_Trail"] | None

W = dict(start=4.0, grow=1.3, cap=150, end=20, home=2.0, hid=0.0, waste=4.0, spare=-6.0, dl=0, noise=0)
from random import random

@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[str, ...] = ()


def solve(position: Position, seconds: float = 2.0, max_outlines: int = MAX_OUTLINES) -> Solution:
    """Search for `seconds` of CPU time, holding at most about `max_outlines` in memory."""
    deadline = process_time() + seconds
    search = Search(Outline(position), secrets_of(position))
    verdict = search.run(deadline, max_outlines)
    return Solution(verdict, line_of(position, search.steps))


class Search:
    """A best-first search that drops no outline, so running out of them is a proof.

    There is a queue for each size of stock, and each gets its turn: with one queue, the search
    would never go back on an early mistake. Outlines in `lost` are known to be so, and skipped.
    """

    def __init__(
        self,
        start: Outline,
        secrets: Secrets,
        lost: set[Key] | None = None,
        trusting: int = TRUSTING,
    ) -> None:
        self.seen: set[Key] = set()
        # The winning steps, once found.
        self.steps: list[Step] = []
        self._won = False
        self._secrets, self._lost, self._trusting = secrets, lost or set(), trusting
        self._burials = Burials(start, secrets)
        self._queues: list[list[tuple[float, int, Outline, _Trail]]] = [
            [] for _ in range(start.stock + 1)
        ]
        self._add(start, None)

    def run(self, deadline: float, max_outlines: int) -> Verdict:
        """`deadline` is a reading of `time.process_time`."""
        width = W["start"]
        while any(self._queues) and not self._won:
            for stock, queue in reversed(list(enumerate(self._queues))):
                turns = int(width if stock else width * W["end"])
                while turns and queue and not self._won:
                    if len(self.seen) >= max_outlines or (turns % 4 == 1 and process_time() >= deadline):
                        return "unknown"
                    _, _, outline, trail = heappop(queue)
                    if len(self.seen) > self._trusting and self._burials.hopeless(outline):
                        continue
                    turns -= 1
                    for step in outline.steps():
                        self._add(outline.after(step, self._secrets), (step, trail))
            width = min(width * W["grow"], W["cap"])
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
        else:
            value = cost(outline) - W["home"] * wanted.total + W["hid"] * sum(outline.depths) + W["waste"] * len(outline.waste) - W["spare"] * outline.spare + W["noise"] * random()
            if W["dl"]:
                value += W["dl"] * self._burials._burial(outline.waste).least_stock
            heappush(self._queues[outline.stock], (value, -len(seen), outline, trail))

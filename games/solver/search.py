"""Decides whether a position can be won, seeing every card."""

from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from time import process_time
from typing import Literal

from games.engine.position import Position
from games.solver.codes import ALL_HOME, needs
from games.solver.lines import line_of
from games.solver.outline import Key, Outline, Secrets, Step, secrets_of

Verdict = Literal["won", "lost", "unknown"]

MAX_OUTLINES = 600_000

# The steps that led to an outline, last first.
Trail = tuple[Step, "Trail"] | None


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[str, ...] = ()


def solve(position: Position, seconds: float = 2.0, max_outlines: int = MAX_OUTLINES) -> Solution:
    """Search for `seconds` of CPU time, holding at most `max_outlines` in memory."""
    search = Search(Outline(position), secrets_of(position))
    verdict = search.run(process_time() + seconds, max_outlines)
    if verdict != "won":
        return Solution(verdict)
    return Solution(verdict, line_of(position, search.steps))


W = dict(
    waste=10.0,
    low=1.0,
    hidden=10.0,
    spare=15.0,
    home=1.0,
    uneven=1.0,
    room=1.0,
    block=0.0,
    deep=0.0,
    width=1.0,
    grow=1.3,
)


class Search:
    def __init__(self, start: Outline, secrets: Secrets, lost: set[Key] | None = None) -> None:
        self.secrets = secrets
        self.lost = set() if lost is None else lost
        self.seen: set[Key] = set()
        self.steps: list[Step] = []
        self.verdict: Verdict = "unknown"
        self._queues: list[list[tuple[float, int, Outline, Trail]]] = [
            [] for _ in range(start.stock + 1)
        ]
        self._width = W["width"]
        self._add(start, None)

    def run(self, deadline: float, max_outlines: int) -> Verdict:
        secrets = self.secrets
        while self.verdict == "unknown":
            if not any(self._queues):
                self.verdict = "lost"
            for queue in reversed(self._queues):
                if queue and (len(self.seen) >= max_outlines or process_time() >= deadline):
                    return "unknown"
                for _ in range(int(self._width * (3 if queue is not self._queues[0] else 30))):
                    if not queue:
                        break
                    _, _, outline, trail = heappop(queue)
                    for step in outline.steps():
                        self._add(outline.after(step, secrets), (step, trail))
                    if self.verdict != "unknown":
                        return self.verdict
            self._width = min(self._width * W["grow"], 50)
        return self.verdict

    def _add(self, outline: Outline, trail: Trail) -> None:
        seen = self.seen
        while True:
            key = outline.key()
            if key in seen or key in self.lost:
                return
            seen.add(key)
            forced = outline.steps_home(needs(outline.home).forced)
            if not forced:
                break
            outline, trail = outline.after(forced[0], self.secrets), (forced[0], trail)
        if outline.home == ALL_HOME:
            self.verdict = "won"
            while trail:
                step, trail = trail
                self.steps.append(step)
            self.steps.reverse()
            return
        cost = (
            _waste_cost(outline.waste)
            + _home_cost(outline.home)
            + W["hidden"] * sum(outline.depths)
            - W["spare"] * outline.spare
        )
        heappush(self._queues[outline.stock], (cost, -len(seen), outline, trail))


@lru_cache(maxsize=1 << 15)
def _waste_cost(waste: bytes) -> float:
    if not waste:
        return 0
    rank = waste[-1] >> 2
    blocks = sum(card >> 2 < rank for card in waste)
    return _waste_cost(waste[:-1]) + W["waste"] + W["low"] * (13 - rank) + W["block"] * blocks


@lru_cache(maxsize=1 << 15)
def _home_cost(home: int) -> float:
    heights = [height for pair in needs(home).heights for height in pair]
    total = sum(heights)
    return -W["home"] * total + W["uneven"] * sum(abs(h - total / 8) for h in heights)

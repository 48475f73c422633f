"""Finds where an ended game could last be won, and where it is proved lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import process_time

from games.engine.events import Dealt, Event
from games.engine.game import states
from games.solver.search import solve


@dataclass(frozen=True)
class Review:
    winnable_until: int | None
    winning_line: tuple[str, ...] | None
    lost_from: int | None


def review(dealt: Dealt, events: Sequence[Event], seconds: float = 10.0) -> Review:
    deadline = process_time() + seconds
    positions = [s.position for s in states(dealt, events) if s.status in ("playing", "won")]
    lost_from = None
    for seq in reversed(range(len(positions))):
        solution = solve(positions[seq], max(0.05, (deadline - process_time()) / 8))
        if solution.verdict == "won":
            return Review(seq, solution.line, lost_from)
        if solution.verdict == "lost":
            lost_from = seq
    return Review(None, None, lost_from)

"""The columns of a game's row that follow from its events."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine.game import State


class Summary(NamedTuple):
    seq: int
    elapsed_ms: int
    moved_at: datetime
    status: str
    home: int
    best_home: int
    best_ms: int
    track: list[list[int]]
    deadline: datetime | None


def summarise(state: State, started_at: datetime, moved_at: datetime) -> Summary:
    best_ms, best_home = max(state.track, key=lambda point: point[1], default=(0, 0))
    limit_ms = state.dealt.limit_ms
    deadline = None
    if limit_ms is not None and state.status == "playing":
        deadline = started_at + timedelta(milliseconds=limit_ms)
    return Summary(
        seq=state.seq,
        elapsed_ms=state.elapsed_ms,
        moved_at=moved_at,
        status=state.status,
        home=state.home,
        best_home=best_home,
        best_ms=best_ms,
        track=[] if limit_ms is None else list(map(list, state.track)),
        deadline=deadline,
    )


def scored(before: State, after: State) -> bool:
    """Whether more than a summary's `seq` and times differ between two states of one game."""
    return len(before.track) != len(after.track) or before.status != after.status

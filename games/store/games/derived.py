"""The columns of a game's row that follow from its events."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine.game import State


class Summary(NamedTuple):
    seq: int
    elapsed_ms: int
    away_ms: int
    moved_at: datetime
    status: str
    home: int
    best_home: int
    best_ms: int
    track: list[list[int]]
    deadline: datetime | None


def summarise(
    state: State, counts_from: datetime, moved_at: datetime, ends_at: datetime | None = None
) -> Summary:
    """`ends_at` is that of the game's race."""
    best_ms, best_home = best(state)
    limit_ms = state.dealt.limit_ms
    deadline = None
    if limit_ms is not None and state.status == "playing":
        deadline = counts_from + timedelta(milliseconds=limit_ms)
        deadline = min(deadline, ends_at or deadline)
    return Summary(
        seq=state.seq,
        elapsed_ms=state.elapsed_ms,
        away_ms=state.away_ms,
        moved_at=moved_at,
        status=state.status,
        home=state.home,
        best_home=best_home,
        best_ms=best_ms,
        track=[] if limit_ms is None else list(map(list, state.track)),
        deadline=deadline,
    )


def best(state: State) -> tuple[int, int]:
    """The clock when the game first had its most cards home, and how many."""
    return max(state.track, key=lambda point: point[1], default=(0, 0))


def cut_short(state: State, counts_from: datetime, deadline: datetime | None) -> State:
    """The state to decide on: its limit is the deadline, where time was called before the limit."""
    limit_ms = state.dealt.limit_ms
    if limit_ms is None or deadline is None:
        return state
    called_ms = max(state.elapsed_ms, (deadline - counts_from) // timedelta(milliseconds=1))
    if called_ms >= limit_ms:
        return state
    return state._replace(dealt=state.dealt._replace(limit_ms=called_ms))


def scored(before: State, after: State) -> bool:
    """Whether more than a summary's `seq` and times differ between two states of one game."""
    return len(before.track) != len(after.track) or before.status != after.status

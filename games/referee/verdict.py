"""The referee's decision on one game."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from games.engine.events import Dealt, Event
from games.referee.holders import Holder
from games.referee.likeness import likeness_of
from games.referee.marks import Mark, marks_of
from games.referee.pace import Pace, pace_of

Reason = Literal["too_fast", "copied"]

# How much of the way to either limit makes a near case.
_NEAR_COPY, _NEAR_PACE = 0.6, 0.85


class Trace(NamedTuple):
    """All that the referee needs of a game. It depends on no other game."""

    marks: tuple[Mark, ...]
    pace: Pace


class Evidence(NamedTuple):
    # From 1 a game is a copy, and above 1 it is too fast.
    likeness: float
    haste: float
    # Of the `moves` that were compared, those that had been played before; the weight of their
    # choices; and the first and last event at which that showed.
    moves: int
    shared_moves: int
    shared_bits: float
    first_seq: int
    last_seq: int
    # As in `Pace`.
    home: int
    home_ms: int
    reactions_ms: int | None


class Verdict(NamedTuple):
    reason: Reason | None
    # Not set aside, but worth an organiser's look.
    near: bool
    # The game or line that it follows, if it is a copy or near to one.
    source: str | None
    evidence: Evidence

    @property
    def clear(self) -> bool:
        """Whether the game may be a witness, if it is also a person's and ranked.

        A near case may not. Otherwise games that each copied a little more than the last could make
        a whole line common.
        """
        return self.reason is None and not self.near


def trace_of(dealt: Dealt, events: Sequence[Event]) -> Trace:
    return Trace(marks_of(dealt, events), pace_of(dealt, events))


def judge(game: str, started_ms: int, trace: Trace, holders: Iterable[Holder]) -> Verdict:
    """`holders` are those stored for the trace's keys, in any order, with or without its own."""
    marks, pace = trace
    likeness = likeness_of(game, started_ms, marks, holders)
    reason: Reason | None = None
    if pace.haste > 1:
        reason = "too_fast"
    elif likeness.strength >= 1:
        reason = "copied"
    follows = likeness.plain_strength >= _NEAR_COPY
    evidence = Evidence(
        round(likeness.strength, 2),
        round(pace.haste, 2),
        sum(mark.moves for mark in marks),
        likeness.moves,
        round(likeness.bits, 1),
        likeness.first_seq,
        likeness.last_seq,
        *pace,
    )
    near = reason is None and (follows or pace.haste >= _NEAR_PACE)
    return Verdict(reason, near, likeness.source if follows else None, evidence)

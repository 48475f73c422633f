"""The referee's decision on one game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from games.engine.events import Dealt, Event
from games.referee.comparison import LONG_GAME, compare
from games.referee.holders import Holder
from games.referee.likeness import Likeness, survey
from games.referee.marks import Mark, marks_of
from games.referee.pace import Pace, pace_of
from games.referee.plays import Play, plays_of

Reason = Literal["too_fast", "copied"]

# How much of the way to either limit makes a near case.
_NEAR_COPY, _NEAR_PACE = 0.6, 0.85
# Reading another game is slow, so it is done only if this share of the moves was played before,
# or if the marks alone make a near case.
_NEARLY_ALL = 0.9


class Trace(NamedTuple):
    """All that the referee needs of a game. It depends on no other game."""

    plays: tuple[Play, ...]
    marks: tuple[Mark, ...]
    pace: Pace

    def dated(self, instant_ms: Callable[[Play], int]) -> "Trace":
        """By the wall clock, as a game must be before it is judged or compared."""
        plays = tuple(play._replace(at_ms=instant_ms(play)) for play in self.plays)
        return Trace(plays, marks_of(plays), self.pace)


class Field(NamedTuple):
    """What a game is judged against."""

    # Those stored for the game's keys, in any order, with or without its own.
    holders: Iterable[Holder]
    # How many other games began before it ended. There is no need to count past `MOST_GAMES`.
    games: int
    # A holder's plays, dated by the wall clock. It is asked for two games at most.
    plays: Callable[[str], Sequence[Play]]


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
    plays = plays_of(dealt, events)
    return Trace(plays, marks_of(plays), pace_of(dealt, events))


def judge(game: str, trace: Trace, field: Field) -> Verdict:
    plays, marks, pace = trace
    lines, overall, rarity, suspects = survey(game, marks, field.holders)
    moves = sum(mark.moves for mark in marks)
    found = [Likeness(), *lines]
    if overall.strength >= _NEAR_COPY or overall.moves >= _NEARLY_ALL * max(moves, LONG_GAME):
        found += [compare(plays, it, field.plays(it), field.games, rarity) for it in suspects]
    likeness = max(found, key=lambda each: each.strength)
    reason: Reason | None = None
    if pace.haste > 1:
        reason = "too_fast"
    elif likeness.strength >= 1:
        reason = "copied"
    follows = max(likeness.strength, overall.strength) >= _NEAR_COPY
    if likeness.strength < _NEAR_COPY:
        likeness = overall._replace(strength=likeness.strength)
    evidence = Evidence(
        round(likeness.strength, 2),
        round(pace.haste, 2),
        len(plays),
        likeness.moves,
        round(likeness.bits, 1),
        likeness.first_seq,
        likeness.last_seq,
        *pace,
    )
    near = reason is None and (follows or pace.haste >= _NEAR_PACE)
    return Verdict(reason, near, likeness.source if follows else None, evidence)

"""What the search workers send back. The server imports this, and none of the compiled core."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["won", "lost", "unknown"]


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: tuple[str, ...] = ()


@dataclass(frozen=True)
class Advice:
    move: str
    reason: str


@dataclass(frozen=True)
class Review:
    winnable_until: int | None
    winning_line: tuple[str, ...] | None
    lost_from: int | None


# Raise it with any change to the coach, the bot or the model that would change an analysis.
COACH_VERSION = 2

# A code, and then its arguments: a number, or a card or a run in notation.
Phrase = Sequence[str | int]


@dataclass(frozen=True)
class Mistake:
    seq: int
    played: str
    better: tuple[str, ...]
    cost: int
    point: int
    # The reason's parts, which `games.messages.reasons` puts into words.
    why: dict[str, Phrase]


@dataclass(frozen=True)
class Analysis:
    mistakes: tuple[Mistake, ...]
    # The moves that the bot agrees with, or that rollouts cleared.
    sound: tuple[int, ...]


@dataclass(frozen=True)
class Unfinished:
    """An analysis part of the way through. `progress` is from 0 to 99."""

    progress: int
    inquiry: bytes

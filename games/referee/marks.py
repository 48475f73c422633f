"""A game's marks: the few of its plays that a race stores, each standing for those before it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.referee.plays import Play


class Mark(NamedTuple):
    key: int
    seq: int
    at_ms: int
    # The moves that led here and were counted for no earlier mark, and the weight of their choices.
    moves: int
    bits: float


def marks_of(plays: Iterable[Play]) -> tuple[Mark, ...]:
    uncounted: dict[int, tuple[int, float]] = {}
    marks = []
    for play in plays:
        moves, bits = 1, play.bits
        for pile in play.changed:
            its_moves, its_bits = uncounted.pop(pile, (0, 0))
            moves, bits = moves + its_moves, bits + its_bits
        if play.progress:
            marks.append(Mark(play.key, play.seq, play.at_ms, moves, bits))
        else:
            uncounted[play.filled[0]] = moves, bits
    return tuple(marks)

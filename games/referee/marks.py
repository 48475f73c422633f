"""A game's marks: points along it, each with a key that names the moves that led there.

A move leads to another only through a pile that both change. So a key is the same in whatever
order moves that commute were made, and whichever empty column was used.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from games.engine.events import Dealt, Event
from games.engine.moves import HOME, MOVES, STOCK, WASTE, Move
from games.engine.position import Position, Step, deal, play
from games.referee.habits import Habits
from games.referee.route import route

# Half of the turns, each uncovering, and at worst each card leaving the waste and going home.
MOST_MARKS = 32 + 30 + 64 + 104

# A key forgets what lies more moves back than this, so that one change early in a copy does not
# disguise the rest of it.
_MEMORY = 12
_PRIME = 2**61 - 1


class Mark(NamedTuple):
    # Signed, 64 bits, and the same in every process.
    key: int
    seq: int
    elapsed_ms: int
    # The moves that led here and were counted for no earlier mark, and the weight of their choices.
    moves: int
    bits: float


class _Past(NamedTuple):
    """What has happened to a pile. `digests[n]` covers its last move and reaches n further back."""

    digests: tuple[int, ...] = (0,) * _MEMORY
    moves: int = 0
    bits: float = 0


_NO_PAST = _Past()


def marks_of(dealt: Dealt, events: Iterable[Event]) -> tuple[Mark, ...]:
    position = deal(dealt.deck)
    habits = Habits()
    pasts: dict[int, _Past] = {}
    marks: dict[int, Mark] = {}
    for event in route(position, events):
        move = MOVES[event.action]
        source = WASTE if move.source == STOCK else move.source
        left, right = pasts.pop(source, _NO_PAST), pasts.pop(move.target, _NO_PAST)
        digests = _digests(position, move, left, right)
        moves, bits = left.moves + right.moves + 1, left.bits + right.bits
        # Finish makes its own moves.
        if event.command == event.action:
            bits += habits.weigh(position, move)
        position, step = play(position, move)
        if _is_marked(position, step):
            key = _digest(digests[-1])
            marks.setdefault(key, Mark(key, event.seq, event.elapsed_ms, moves, bits))
            moves, bits = 0, 0

        # An empty column has no past. What is yet to be counted stays with one pile only.
        piles = [source] if source == WASTE or position.columns[source].up else []
        if move.target < STOCK:
            piles.append(move.target)
        for pile in piles:
            pasts[pile] = _Past(digests, moves, bits)
            moves, bits = 0, 0
    return tuple(marks.values())


def _is_marked(after: Position, step: Step) -> bool:
    """Only moves that make progress are marked, which bounds the marks of the longest game."""
    source, target, _ = step.move
    if source == STOCK:
        return len(after.stock) % 2 == 0
    if source == WASTE:
        return not after.stock
    return step.revealed or (target == HOME and not after.columns[source].up)


def _digests(position: Position, move: Move, left: _Past, right: _Past) -> tuple[int, ...]:
    """Names the move by the cards in the piles that it changes, never by where those piles are."""
    source, target, count = move
    taken = position.columns[source] if source < STOCK else (len(position.stock), position.waste)
    given = position.columns[target] if target < STOCK else (target,)
    own = _digest((*taken, *given, count))
    other = own >> 7
    older = zip(left.digests[:-1], right.digests[:-1], strict=True)
    return own, *[(own * (a + 1) + other * b) % _PRIME for a, b in older]


def _digest(value: object) -> int:
    digest = blake2b(repr(value).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)

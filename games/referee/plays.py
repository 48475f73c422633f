"""A game's plays: the moves of its route, each with a key that names the moves that led to it.

A move leads to another only through a pile that both change. So a key is the same in whatever
order moves that commute were made, and whichever empty column was used.
"""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from games.engine.events import Dealt, Event
from games.engine.moves import HOME, MOVES, STOCK, WASTE, Move
from games.engine.position import Position, Step, deal, play
from games.referee.habits import Habits
from games.referee.order import Order
from games.referee.rivals import alternatives, is_choice
from games.referee.route import route

# A key forgets what lies more moves back than this, so that one change early in a copy does not
# disguise the rest of it.
_MEMORY = 12
_PRIME = 2**61 - 1

# What has happened to a pile: entry n covers its last move and reaches n further back.
_Past = tuple[int, ...]
_NO_PAST = (0,) * _MEMORY


class Play(NamedTuple):
    # Signed, 64 bits, and the same in every process.
    key: int
    seq: int
    # By the game's own clock, until `Trace.dated` moves it to the wall clock.
    at_ms: int
    # The piles that it changed and left cards in, and all that it changed.
    filled: tuple[int, ...]
    changed: tuple[int, int]
    progress: bool
    # Whether the player had to think of it, and the weight of that choice.
    chosen: bool
    bits: float
    # Whether it came before a move that habit puts first; None if it had no such move to pass.
    early: bool | None = None


def plays_of(dealt: Dealt, events: Iterable[Event]) -> tuple[Play, ...]:
    position = deal(dealt.deck)
    habits, order = Habits(), Order()
    pasts: dict[int, _Past] = {}
    repeats = Counter[int]()
    plays: list[Play] = []
    for seq, action, elapsed_ms, command in route(position, events):
        move = MOVES[action]
        # Finish makes its own moves.
        chosen, bits = command == action and is_choice(position, move), 0.0
        if command == action:
            rivals, commuting = alternatives(position, move)
            order.note(len(plays), position, move, rivals, commuting)
            bits = habits.weigh(position, move, rivals) if chosen else 0

        changed = WASTE if move.source == STOCK else move.source, move.target
        past = _past_after(position, move, *[pasts.pop(pile, _NO_PAST) for pile in changed])
        position, step = play(position, move)
        # An empty column has no past.
        filled = tuple(
            at for at in changed if at == WASTE or (at < STOCK and position.columns[at].up)
        )
        pasts.update(dict.fromkeys(filled, past))
        key = _digest((past[-1], repeats[past[-1]]) if repeats[past[-1]] else past[-1])
        repeats[past[-1]] += 1
        progress = _is_progress(position, step)
        plays.append(Play(key, seq, elapsed_ms, filled, changed, progress, chosen, bits))
    for at, early in order.early_moves().items():
        plays[at] = plays[at]._replace(early=early)
    return tuple(plays)


def _is_progress(after: Position, step: Step) -> bool:
    """Even the longest game has few such moves."""
    source, target, _ = step.move
    if source == STOCK:
        return len(after.stock) % 2 == 0
    if source == WASTE:
        return not after.stock
    return step.revealed or (target == HOME and not after.columns[source].up)


def _past_after(position: Position, move: Move, left: _Past, right: _Past) -> _Past:
    """Names the move by the cards in the piles that it changes, never by where those piles are."""
    source, target, count = move
    taken = position.columns[source] if source < STOCK else (len(position.stock), position.waste)
    given = position.columns[target] if target < STOCK else (target,)
    own = _digest((*taken, *given, count))
    other = own >> 7
    older = zip(left[:-1], right[:-1], strict=True)
    return own, *[(own * (a + 1) + other * b) % _PRIME for a, b in older]


def _digest(value: object) -> int:
    digest = blake2b(repr(value).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)

"""Turns a line into the events that the server would store, as a person or a script sends it."""

from itertools import islice
from random import Random
from typing import NamedTuple

from benchmarks.simulated import casual_game
from benchmarks.styles import Line, safe_move
from games.engine.cards import DECK_SIZE
from games.engine.events import Event
from games.engine.moves import MOVES, NOTATION, STOCK, WASTE, Move
from games.engine.position import Position, play
from games.engine.rules import finishing_moves, legal_moves
from games.referee.rivals import alternatives
from games.referee.route import route

# A round trip on a good link, and a key that is being hammered.
_TRIP_MS, _HAMMER_MS = 15, 90


class Hand(NamedTuple):
    # The mean time over a move.
    move_ms: float
    # Safe cards go home by themselves, and each further turn in a row is hammered.
    quick: bool = False
    finishes: bool = True
    # For each move, the chance of a detour that is undone, and of losing the link.
    detours: float = 0
    outages: float = 0


def events_of(position: Position, line: Line, hand: Hand, random: Random) -> list[Event]:
    """The game is resigned at the end of the line, unless that wins."""
    events: list[Event] = []
    now = 0.0
    # While the link is down: when it will be back, and the piles that the page cannot show.
    back = 0.0
    unseen: set[int] = set()

    def send(action: str, command: str | None) -> None:
        after_last = events[-1].elapsed_ms + (_TRIP_MS if command else 0) if events else 0
        events.append(Event(len(events) + 1, action, int(max(now, back, after_last)), command))

    def moment() -> float:
        return hand.move_ms * random.gammavariate(4, 1 / 4)

    for at, move in enumerate(line):
        if hand.finishes and (ending := finishing_moves(position)):
            now += moment()
            for index, action in enumerate(ending):
                send(action, None if index else "finish")
            return events
        if random.random() < hand.detours:
            for action in _detour(position, random):
                now += moment()
                send(action, action)
        if now >= back:
            unseen.clear()
            if random.random() < hand.outages:
                back = now + random.uniform(3_000, 90_000)
        elif unseen & {move.source, move.target}:
            now = back

        if hand.quick and move == safe_move(position):
            now += _TRIP_MS
        elif hand.quick and at and move.source == line[at - 1].source == STOCK:
            now += _HAMMER_MS
        else:
            now += moment()
        send(NOTATION[move], NOTATION[move])
        position, step = play(position, move)
        if step.revealed:
            unseen.add(WASTE if move.source == STOCK else move.source)
    if position.home < DECK_SIZE:
        now += moment()
        send("resign", "resign")
    return events


def shadow_of(position: Position, watched: list[Event], guesses: slice) -> list[Event]:
    """A script that watches a live game, and tries these of the likely next moves ahead of it."""
    sent: list[tuple[str, int]] = []
    before = 0
    for _, action, elapsed_ms, _ in route(position, watched):
        likely = [move for move, _ in islice(casual_game(position, Random(0), 0), 1)]
        likely += [
            move for each in likely for moves in alternatives(position, each) for move in moves
        ]
        # The likeliest is tried last, and stands until it proves wrong.
        tried = [each for move in likely[guesses][::-1] for each in (NOTATION[move], "undo")]
        sent += [(each, before + 1) for each in tried[:-1]]
        if tried[-2:-1] != [action]:
            sent += [(each, elapsed_ms + 1) for each in (*tried[-1:], action)]
        position, _ = play(position, MOVES[action])
        before = elapsed_ms
    return [Event(seq, action, now, action) for seq, (action, now) in enumerate(sent, 1)]


def _detour(position: Position, random: Random) -> list[str]:
    """Up to three moves that a ranked game can take back, and their undos."""
    actions: list[str] = []
    for _ in range(random.randint(1, 3)):
        if not (legal := legal_moves(position)):
            break
        move: Move = MOVES[random.choice(legal)]
        position, step = play(position, move)
        if step.revealed or position.home == DECK_SIZE:
            break
        actions.append(NOTATION[move])
    return actions + ["undo"] * len(actions)

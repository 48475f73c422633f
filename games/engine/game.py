"""A game as a fold: `decide` turns a command into events, and `evolve` applies one."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate
from typing import Literal, NamedTuple

from games.engine.cards import DECK_SIZE
from games.engine.errors import Conflict, Illegal, Stale, TooLarge
from games.engine.events import MAX_EVENTS, Command, Dealt, Event, check_action
from games.engine.moves import HOME, MOVES
from games.engine.position import Position, Step, deal, play, take_back
from games.engine.rules import finishing_moves, objection

Status = Literal["playing", "won", "resigned", "timed_out"]

# In a game with no limit, a longer wait between two events is a break.
BREAK_MS = 5 * 60_000


class State(NamedTuple):
    dealt: Dealt
    position: Position
    seq: int = 0
    action: str = "deal"
    status: Status = "playing"
    elapsed_ms: int = 0
    # The moves that stand, oldest first.
    steps: tuple[Step, ...] = ()
    # `commands[n]` is what was sent in answer to frame n.
    commands: tuple[str | None, ...] = ()
    # (elapsed_ms, cards home) each time that count changed.
    track: tuple[tuple[int, int], ...] = ()
    # How much of `elapsed_ms` went on breaks, which pages leave out of the time shown.
    away_ms: int = 0

    @property
    def home(self) -> int:
        return self.track[-1][1] if self.track else 0

    @property
    def can_undo(self) -> bool:
        return self.status == "playing" and _undo_objection(self) is None


def begin(dealt: Dealt) -> State:
    return State(dealt, deal(dealt.deck))


def evolve(state: State, event: Event) -> State:
    """Apply an event. It was judged when it was decided, and is not judged again."""
    dealt, position, _, _, status, before_ms, steps, commands, track, away_ms = state
    seq, action, elapsed_ms, command = event
    if elapsed_ms - before_ms > BREAK_MS and dealt.limit_ms is None:
        away_ms += elapsed_ms - before_ms
    if move := MOVES.get(action):
        position, step = play(position, move)
        steps += (step,)
        if move.target == HOME:
            track += ((elapsed_ms, state.home + 1),)
            if track[-1][1] == DECK_SIZE:
                status = "won"
    elif action == "undo":
        step, steps = steps[-1], steps[:-1]
        position = take_back(position, step)
        if step.move.target == HOME:
            track += ((elapsed_ms, state.home - 1),)
    elif action == "resign":
        status = "resigned"
    elif action == "timeout":
        status = "timed_out"
    else:
        raise ValueError(f"Event {seq} has an unknown action, {action!r}")
    commands += (command,)
    return State(dealt, position, seq, action, status, elapsed_ms, steps, commands, track, away_ms)


def fold(dealt: Dealt, events: Iterable[Event]) -> State:
    return reduce(evolve, events, begin(dealt))


def states(dealt: Dealt, events: Iterable[Event]) -> Iterator[State]:
    """The state after the deal and after each event."""
    return accumulate(events, evolve, initial=begin(dealt))


def decide(state: State, command: Command, now_ms: int) -> tuple[Event, ...]:
    """The events that a command causes when the game's clock reads `now_ms`.

    A repeat causes none, and a command past the time limit causes only the time-out.
    """
    seq, action = command
    check_action(action)
    if 0 <= seq < state.seq and state.commands[seq] == action:
        return ()
    if seq != state.seq:
        raise Stale(f"The game is at event {state.seq}. Look at the latest board and try again.")
    if state.status != "playing":
        raise Conflict("This game has ended. Start a new one to play on.")
    if late := time_out(state, now_ms):
        return late

    elapsed_ms = max(now_ms, state.elapsed_ms)
    if action == "resign":
        return (Event(seq + 1, action, elapsed_ms, action),)
    actions = _judge(state, action)
    # The last event is kept for the ending, so that a full game can always be resigned.
    wins = actions[-1].endswith("^") and state.home + len(actions) == DECK_SIZE
    if seq + len(actions) > MAX_EVENTS - (not wins):
        raise TooLarge(f"A game holds at most {MAX_EVENTS:,} events. Resign, and start another.")
    return tuple(
        Event(seq + 1 + index, each, elapsed_ms, None if index else action)
        for index, each in enumerate(actions)
    )


def time_out(state: State, now_ms: int) -> tuple[Event, ...]:
    """The time-out, dated at the limit, if the game is due one."""
    limit_ms = state.dealt.limit_ms
    if state.status != "playing" or limit_ms is None or now_ms < limit_ms:
        return ()
    return (Event(state.seq + 1, "timeout", limit_ms, None),)


def _judge(state: State, action: str) -> list[str]:
    """The actions to store for a move, `undo` or `finish`."""
    if action == "finish":
        if moves := finishing_moves(state.position):
            return moves
        raise Illegal(
            "Finish needs an empty stock, no face-down card and nothing in the way. Play on."
        )
    why = _undo_objection(state) if action == "undo" else objection(state.position, MOVES[action])
    if why:
        raise Illegal(why)
    return [action]


def _undo_objection(state: State) -> str | None:
    if not state.steps:
        return "There is no move to undo."
    if state.steps[-1].revealed and not state.dealt.undo_reveals:
        return "In a ranked game, a move that showed a new card cannot be undone."
    return None

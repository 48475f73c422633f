"""The path of a command: decide on the cached state, append, commit, publish."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from games import clock
from games.db.connections import in_thread
from games.engine.errors import Conflict, Forbidden, Refusal, Unavailable
from games.engine.events import Command, Event
from games.engine.game import State, decide, evolve
from games.runtime import bus
from games.services.lookup import is_id, missing
from games.store.games import cache, load, writer
from games.store.games.append import Append
from games.store.games.cache import Folded
from games.store.games.derived import cut_short

_MILLISECOND = timedelta(milliseconds=1)


class Outcome(NamedTuple):
    state: State
    repeat: bool


async def own_game(game_id: str, player_id: str) -> Folded:
    """The game, perhaps as it was a few events ago, if it is the player's."""
    game = cache.get(game_id)
    if game is None or game.player_id != player_id:
        game = await fresh(game_id)
    if game.player_id != player_id:
        raise Forbidden("This is someone else's game. You can watch it, or start your own.")
    return game


async def submit(game: Folded, command: Command) -> Outcome:
    """Returns once the command's events are durable and published."""
    current = False
    for _ in range(3):
        now = clock.now()
        try:
            events = decide(
                cut_short(game.state, game.counts_from, game.deadline), command, _clock(game, now)
            )
        except Refusal:
            if current:
                raise
            events = ()
        if events and (state := await _store(game, events, now)):
            if state.status == "timed_out":
                raise Conflict("Time ran out before that move. Start a new game to play on.")
            return Outcome(state, repeat=False)
        if current and not events:
            return Outcome(game.state, repeat=True)
        # What the cache accepts, the unique key checks. Anything else is judged again on the
        # database's state, which another process may have moved on.
        game, current = await fresh(game.id), True
    raise Unavailable("The move could not be stored. Send it again.")


async def fresh(game_id: str) -> Folded:
    game = await in_thread(load.refresh, game_id) if is_id(game_id) else None
    if game is None:
        raise missing("game")
    return game


async def _store(game: Folded, events: Sequence[Event], now: datetime) -> State | None:
    """The state that results, or None if the game was no longer as the cache had it."""
    before = state = game.state
    states = [state := evolve(state, event) for event in events]
    if state.status == "timed_out":
        now = game.counts_from + state.elapsed_ms * _MILLISECOND
    try:
        await writer.append(Append(before, events, game._replace(state=state), now))
    except writer.SeqTaken:
        return None
    bus.publish_move(game.id, game.race_id, before, states)
    return state


def _clock(game: Folded, now: datetime) -> int:
    return (now - game.counts_from) // _MILLISECOND

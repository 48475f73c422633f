"""The folded games that this process remembers. Any of them may be behind the database."""

import threading
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache

from games.engine.game import State
from games.models import Game


class Folded(NamedTuple):
    """A game's state, with what is needed to judge a command on it."""

    id: str
    player_id: str
    race_id: str | None
    counts_from: datetime
    paused_ms: int
    deadline: datetime | None
    state: State

    @classmethod
    def of(cls, game: Game, state: State) -> "Folded":
        times = game.counts_from, game.paused_ms, game.deadline
        return cls(game.id, game.player_id, game.race_id, *times, state)


# Sized in events, with 100 for the rest of a game: about 120 MB when full. A race's players move in
# turn, so with one game too many, each would be dropped just before its next move.
_games = LRUCache[str, Folded](1_200_000, getsizeof=lambda folded: folded.state.seq + 100)
_lock = threading.Lock()


def get(game_id: str) -> Folded | None:
    with _lock:
        return _games.get(game_id)


def put(folded: Folded) -> None:
    """Remember a committed state, unless a later one is known."""
    with _lock:
        known = _games.get(folded.id)
        if known is None or known.state.seq <= folded.state.seq:
            _games[folded.id] = folded

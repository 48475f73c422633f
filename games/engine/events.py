"""What a player asks for, and what a game remembers."""

from typing import NamedTuple

from games.engine.cards import Deck
from games.engine.errors import Malformed, quoted
from games.engine.moves import MOVES

# The deal is event 0 and is not counted.
MAX_EVENTS = 5000


class Dealt(NamedTuple):
    """Event 0. It holds all that a replay needs, so that none depends on a setting."""

    deck: Deck
    limit_ms: int | None = None
    undo_reveals: bool = True


class Event(NamedTuple):
    """A later event: a move, `undo`, `resign` or `timeout`."""

    seq: int
    action: str
    elapsed_ms: int
    # The action that the player sent: `finish` on the first of its moves, and None on the
    # rest of them and on a time-out.
    command: str | None


class Command(NamedTuple):
    seq: int
    action: str


def check_action(action: str) -> None:
    if action not in MOVES and action not in ("undo", "resign", "finish"):
        raise Malformed(
            f"{quoted(action)} is not an action. Send a move (s, wc, w^, c^, cd, cd3), "
            "undo, resign or finish."
        )

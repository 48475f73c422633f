"""What a record holds, and its limits."""

import datetime
from dataclasses import dataclass

from games.engine.cards import Deck
from games.engine.events import Event
from games.engine.game import Status

GAME = "Rank and File"
FORMAT = 1

MAX_RECORD_BYTES = 256 * 1024
MAX_PLAYER_LENGTH = 64

# Web pages and word processors put these in place of spaces, so a name's own ones are escaped.
HARD_SPACES = "\xa0\u2007\u202f"

_STOPS: dict[str, Status] = {"resign": "resigned", "timeout": "timed_out"}


@dataclass(frozen=True)
class Record:
    """An ended game. Its events count from 1 and end in a win, `resign` or `timeout`."""

    deck: Deck
    events: tuple[Event, ...]
    deal: str | None = None
    player: str | None = None
    date: datetime.date | None = None
    # With a limit, no wait is taken for a break.
    limit_ms: int | None = None

    @property
    def result(self) -> Status:
        return _STOPS.get(self.events[-1].action, "won")

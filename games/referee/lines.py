"""The lines that anyone with the deck can have, before a game has been played on it."""

from collections.abc import Sequence
from math import inf

from games.engine.cards import Deck
from games.engine.events import Dealt, Event
from games.engine.position import deal
from games.referee.marks import Mark, marks_of
from games.referee.plays import plays_of
from games.solver.tasks import bot_line, solve

STORED, SOLVER, BOT = LINES = ("stored", "solver", "bot")

# In outlines rather than seconds, so that a busy machine finds the same line. A race's deal was
# solved in a fraction of this.
_SEARCH = 200_000


def known_lines(deck: Deck, stored: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Each line by its name. The solver's differs from the stored one after an upgrade."""
    return {
        STORED: tuple(stored),
        SOLVER: solve(deal(deck), inf, _SEARCH).line,
        BOT: bot_line(deck),
    }


def line_marks(deck: Deck, stored: Sequence[str]) -> dict[str, tuple[Mark, ...]]:
    return {
        name: marks_of(plays_of(Dealt(deck), _events(line)))
        for name, line in known_lines(deck, stored).items()
    }


def _events(line: Sequence[str]) -> list[Event]:
    return [Event(seq, move, 0, move) for seq, move in enumerate(line, 1)]

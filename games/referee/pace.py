"""How fast a game was played, in ways that neither the page nor the network can speed up."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cards import DECK_SIZE
from games.engine.events import Dealt, Event
from games.engine.moves import HOME, MOVES, STOCK, WASTE
from games.engine.position import Step, deal, play, take_back
from games.engine.rules import is_safe

FASTEST_WIN_MS = 75_000
# From half of the cards on, a game that is not yet won is held to a gentler form of that pace.
_FROM_HOME, _FASTEST_CARD_MS = DECK_SIZE // 2, 550

# A *reaction* plays a card that was turned up since the last reaction, so the player had to wait
# for the server, see the card and decide. Turns of the stock, safe cards and Finish need no look,
# and what piles up behind a lost link was all decided before any new card could be shown.
REACTIONS, _FASTEST_REACTIONS_MS = 20, 4_000


class Pace(NamedTuple):
    # The moment at which the cards home were furthest ahead of a person's best; 0 if too few were.
    home: int = 0
    home_ms: int = 0
    # The shortest time that `REACTIONS` in a row took; None if the game had fewer.
    reactions_ms: int | None = None

    @property
    def haste(self) -> float:
        """Above 1, no person is this fast."""
        if self.reactions_ms is None:
            return _haste(self.home, self.home_ms)
        reacting = _FASTEST_REACTIONS_MS / max(self.reactions_ms, 1)
        return max(_haste(self.home, self.home_ms), reacting)


def pace_of(dealt: Dealt, events: Iterable[Event]) -> Pace:
    position, home = deal(dealt.deck), 0
    steps: list[Step] = []
    # The piles whose top card is new since the last reaction.
    fresh: set[int] = set()
    reactions: list[int] = []
    homecomings = [(0, 0)]
    for _, action, elapsed_ms, command in events:
        if action == "undo":
            step = steps.pop()
            position, home = take_back(position, step), home - (step.move.target == HOME)
        elif move := MOVES.get(action):
            after, step = play(position, move)
            goes_home = move.target == HOME
            if move.source in fresh:
                fresh.remove(move.source)
                safe = goes_home and is_safe(step.card, position.foundations)
                if command == action and not safe:
                    reactions.append(elapsed_ms)
                    fresh.clear()
            if step.revealed:
                fresh.add(WASTE if move.source == STOCK else move.source)
            position, home = after, home + goes_home
            steps.append(step)
            if goes_home and home >= _FROM_HOME:
                homecomings.append((home, elapsed_ms))
    spans = [last - first for first, last in zip(reactions, reactions[REACTIONS:], strict=False)]
    return Pace(*max(homecomings, key=lambda each: _haste(*each)), min(spans, default=None))


def _haste(home: int, elapsed_ms: int) -> float:
    fastest_ms = FASTEST_WIN_MS if home == DECK_SIZE else home * _FASTEST_CARD_MS
    return fastest_ms / max(elapsed_ms, 1)

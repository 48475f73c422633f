"""What a race's report needs of one ended game. It depends on no other game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.board import visible_board
from games.engine.events import Dealt, Event
from games.engine.game import states
from games.engine.position import Position
from games.solver import tasks

# Raise it with any change here or in the win chance that would change a digest.
VERSION = 1

# The win chance is taken after every so many turns of the stock.
CHANCE_EVERY = 2


class Choices(NamedTuple):
    """Each has an entry for every turn of the stock that the game made."""

    # The event that turned the card, and the clock then.
    seqs: list[int]
    times: list[int]
    # A "1" where the card was played before the next was turned, and otherwise a "0".
    played: str
    # And one for the deal: the last position with that stock, or the first once it is out.
    positions: list[Position]


class Digest(NamedTuple):
    seqs: list[int]
    times: list[int]
    played: str
    percents: list[int]


def choices(dealt: Dealt, events: Sequence[Event]) -> Choices:
    """Of a ranked game, which cannot take back a turn."""
    seqs, times, played = [], [], []
    every = states(dealt, events)
    positions = [turned := next(every).position]
    for state in every:
        position = state.position
        if len(position.stock) < len(turned.stock):
            seqs.append(state.seq)
            times.append(state.elapsed_ms)
            played.append("0")
            positions.append(turned := position)
        elif played:
            played[-1] = "01"[len(position.waste) < len(turned.waste)]
        if position.stock:
            positions[-1] = position
    return Choices(seqs, times, "".join(played), positions)


def digest(dealt: Dealt, events: Sequence[Event]) -> Digest:
    seqs, times, played, positions = choices(dealt, events)
    boards = [visible_board(position) for position in positions[::CHANCE_EVERY]]
    return Digest(seqs, times, played, tasks.percents(boards))


def digests(games: Sequence[tuple[Dealt, Sequence[Event]]]) -> list[Digest]:
    return [digest(*game) for game in games]

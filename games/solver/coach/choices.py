"""The choices that a player made, each beside the bot's. No card that was still unseen is kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.events import Dealt, Event
from games.engine.game import states
from games.engine.moves import MOVES, WASTE
from games.engine.position import Column, Pile, Position
from games.solver.codes import UNSEEN
from games.solver.core import tallies
from games.solver.layout import TURN, Layout, Step, layout_of, step_of
from games.solver.planning import ending, plan


class Choice(NamedTuple):
    """Event `seq`, which was played in `position`."""

    seq: int
    action: str
    position: Position
    # None for a shift, which can simply be moved back.
    played: Step | None
    # What the bot would do instead, up to the step that makes the difference. Empty if it would
    # have come to the same thing.
    advised: tuple[Step, ...]


def choices(dealt: Dealt, events: Sequence[Event]) -> Iterator[Choice]:
    """One for each move that stands. A move that was undone cost nothing."""
    standing: list[tuple[int, str, Position]] = []
    every = states(dealt, events)
    position = next(every).position
    # How many cards of each column, and last of the stock, have never been shown.
    never = [len(pile) for pile in _piles(position)]
    for state in every:
        if state.action in MOVES:
            standing.append((state.seq, state.action, _as_known(position, never)))
        elif state.action == "undo":
            standing.pop()
        position = state.position
        never = [min(count, len(pile)) for count, pile in zip(never, _piles(position), strict=True)]

    for seq, action, known in standing:
        step = step_of(known, MOVES[action])
        yield Choice(seq, action, known, step, _instead(known, step) if step else ())


def _piles(position: Position) -> list[Pile]:
    return [*(column.down for column in position.columns), position.stock]


def _as_known(position: Position, never: list[int]) -> Position:
    *downs, stock = (
        (UNSEEN,) * count + pile[count:]
        for count, pile in zip(never, _piles(position), strict=True)
    )
    columns = (Column(down, up) for down, (_, up) in zip(downs, position.columns, strict=True))
    return position._replace(columns=tuple(columns), stock=stock)


def _instead(position: Position, step: Step) -> tuple[Step, ...]:
    layout = layout_of(position).as_seen()
    after = layout.after(step)
    if (
        not position.stock
        and not position.hidden
        and (ending(layout), ending(after)) != ("won", "lost")
    ):
        return ()
    advised = _onward(layout)
    if not advised or advised[0] == step:
        return ()
    played = (step,) if step.shows else (step, *_onward(after))
    if played[-1] == advised[-1] and sorted(played) == sorted(advised):
        return ()

    telling = []
    for index, each in enumerate(advised):
        forced = each.home and tallies.forced(layout.outline.home) >> each.card & 1
        if each not in played and not forced:
            telling.append(index)
        layout = layout.after(each)
    if step == TURN:
        # What matters most about a turn is the card that it buries.
        telling = [at for at, each in enumerate(advised) if each.source == WASTE] or telling
    return advised[: telling[0] + 1] if telling else advised


def _onward(layout: Layout) -> tuple[Step, ...]:
    """The quick player's steps, up to one that shows a card."""
    steps: list[Step] = []
    while planned := plan(layout):
        for step in planned:
            steps.append(step)
            if step.shows:
                return tuple(steps)
            layout = layout.after(step)
    return tuple(steps)

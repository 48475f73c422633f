"""Turns steps between outlines into the moves that a person would make."""

from collections.abc import Iterable, Iterator

from games.engine.moves import HOME, NOTATION, STOCK, WASTE, Move
from games.engine.position import Position, play
from games.engine.rules import finishing_moves
from games.solver.codes import CARD, CODE, HOST
from games.solver.core.outline import LOOSE, Outline
from games.solver.layout import Layout, Step, layout_of

# How far ahead a step is looked for that can be made sooner.
_REACH = 16


def line_of(position: Position, steps: Iterable[Step]) -> tuple[str, ...]:
    """Few moves for these steps. Once `finish` would win, they are the ones that it plays."""
    layout, pending = layout_of(position), list(steps)
    line: list[str] = []
    while pending:
        step = pending.pop(_next_index(position, layout, pending))
        layout = layout.after(step)
        for move in moves_for(position, step):
            if ending := finishing_moves(position):
                return (*line, *ending)
            position, _ = play(position, move)
            line.append(NOTATION[move])
    return tuple(line)


def _next_index(position: Position, layout: Layout, pending: list[Step]) -> int:
    """Put off a step that needs runs shifted, since later steps often clear the way for nothing."""
    if len(moves_for(position, pending[0])) == 1:
        return 0
    for index, step in enumerate(pending[1:_REACH], 1):
        if layout.allows(step) and len(moves_for(position, step)) == 1:
            sooner = _follow(layout, [step, *pending[:index]])
            if sooner and sooner == _follow(layout, pending[: index + 1]):
                return index
    return 0


def _follow(layout: Layout, steps: list[Step]) -> Outline | None:
    """Where the steps lead, if each is possible in its turn."""
    for step in steps:
        if not layout.allows(step):
            return None
        layout = layout.after(step)
    return layout.outline


def moves_for(position: Position, step: Step) -> list[Move]:
    """The move that is the step, after at most two that make way for it."""
    source, card, home = step
    if source == STOCK:
        return [Move(STOCK, WASTE)]
    if not home:
        count = 1 if source == WASTE else len(position.columns[source].up)
        return _put_down(position, source, count, card)
    if source == WASTE:
        return [Move(WASTE, HOME)]

    covered, column = min(_places(position, step))
    if not covered:
        return [Move(column, HOME)]
    cover = CODE[position.columns[column].up[-covered]]
    moves = _put_down(position, column, covered, cover)
    if len(moves) == 2 and moves[0].source == column:
        # The card's own run is the one that made way.
        column = moves[0].target
        moves[1] = moves[1]._replace(source=column)
    return [*moves, Move(column, HOME)]


def _places(position: Position, step: Step) -> Iterator[tuple[int, int]]:
    """For each copy of the card that the step may mean: the cards on it, and its column."""
    name = CARD[step.card]
    for column, (down, up) in enumerate(position.columns):
        if name in up:
            index = up.index(name)
            if step.source == (column if down and not index else LOOSE):
                yield len(up) - 1 - index, column


def _put_down(position: Position, source: int, count: int, card: int) -> list[Move]:
    """Move a run onto a card, or else into a column that is empty or can be emptied."""
    if (host := _host(position, card)) is not None:
        return [Move(source, host, count)]
    for column, (_, up) in enumerate(position.columns):
        if not up:
            return [Move(source, column, count)]
    for column, (down, up) in enumerate(position.columns):
        if not down and (host := _host(position, CODE[up[0]])) is not None:
            # A run that lands on the cards to be moved has to travel with them.
            extra = len(up) if host == source else 0
            return [Move(column, host, len(up)), Move(source, column, count + extra)]
    raise ValueError(f"There is no place for the {CARD[card]}")


def _host(position: Position, card: int) -> int | None:
    for column, (_, up) in enumerate(position.columns):
        if up and CODE[up[-1]] >> 1 == HOST[card]:
            return column
    return None

"""The moves that took a game furthest, without its detours."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.events import Event
from games.engine.moves import HOME, MOVES
from games.engine.position import Position, play


@dataclass(eq=False)
class _Branch:
    """A position in the tree that moves and undos make, with the event that settled on it."""

    position: Position
    progress: int = 0
    came_by: tuple["_Branch", Event] | None = None
    last_tried: str | None = None


def route(start: Position, events: Iterable[Event]) -> list[Event]:
    """Playing a line and then undoing it hides nothing, and playing it again does not redate it.

    Coming back to a move after trying another does. Otherwise a game that tried every move would
    have been the first to make whichever one somebody else then made.
    """
    here = furthest = _Branch(start)
    onward: dict[tuple[_Branch, str], _Branch] = {}
    for event in events:
        if move := MOVES.get(event.action):
            if (here, event.action) not in onward:
                position, step = play(here.position, move)
                progress = here.progress + step.revealed + (move.target == HOME)
                onward[here, event.action] = _Branch(position, progress, (here, event))
            elif here.last_tried != event.action:
                onward[here, event.action].came_by = here, event
            here.last_tried = event.action
            here = onward[here, event.action]
            if here.progress >= furthest.progress:
                furthest = here
        elif event.action == "undo" and here.came_by:
            here, _ = here.came_by
    return _path_to(furthest)


def _path_to(end: _Branch) -> list[Event]:
    """A run that was moved away and moved back is a detour too, so loops are cut out."""
    first_visits = {end.position: end}
    branch = end
    while branch.came_by:
        branch, _ = branch.came_by
        first_visits[branch.position] = branch
    path = []
    while came_by := first_visits[end.position].came_by:
        end, event = came_by
        path.append(event)
    return path[::-1]

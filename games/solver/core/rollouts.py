"""Playing on from an outline by quick plans, seeing each card only once it is turned up."""

from games.solver.codes import BLANK
from games.solver.core import bits, tallies
from games.solver.core.compiling import Ints, compiled, inner
from games.solver.core.outline import (
    COLUMNS,
    FULL_STOCK,
    PLACES,
    TURN,
    Outline,
    after,
    depth,
    forced_step,
    is_open,
    place,
    shown_by,
)
from games.solver.core.planning import LOOK, plan
from games.solver.core.sweeps import IN_WASTE, WON, Search, sweep

# Outlines. Nearly every ending is decided within a hundred.
_SHORT_SEARCH = 500


@compiled
def hide(outline: Outline, deck: Ints, seen: Ints) -> None:
    """Make `seen` the deck as a player sees it."""
    for at in range(PLACES):
        seen[at] = deck[at]
    for at in range(FULL_STOCK - outline.stock, FULL_STOCK):
        seen[at] = BLANK
    for column in range(COLUMNS):
        for height in range(depth(outline.depths, column)):
            seen[place(column, height)] = BLANK


@inner
def make(outline: Outline, step: int, deck: Ints, seen: Ints) -> Outline:
    shown = shown_by(outline, step)
    if shown >= 0:
        seen[shown] = deck[shown]
    return after(outline, step, seen)


@compiled
def play_on(scratch: Search, outline: Outline, deck: Ints, seen: Ints, stock: int) -> Outline:
    """Stops when about to turn a card with only `stock` left, or when the stock is out and either
    every card can be seen or nothing more can be gained. `seen` is working space.

    It follows each plan to its end and then turns a card, without looking again first.
    """
    hide(outline, deck, seen)
    path, planned = scratch.tree.path, False
    while not is_open(outline):
        if planned and outline.stock and not forced_step(outline, seen):
            length, path[0] = 1, TURN
        else:
            planned = not forced_step(outline, seen)
            length = plan(scratch, outline, seen, LOOK, 0.0, 0)
        if not length or (path[0] == TURN and outline.stock <= stock):
            break
        for step in path[:length]:
            shows = shown_by(outline, step) >= 0
            outline = make(outline, step, deck, seen)
            if shows:
                planned = False
                break
    return outline


@compiled
def settled(scratch: Search, outline: Outline, seen: Ints) -> tuple[Outline, bool]:
    """Where quick plans lead before they turn up a card, and whether they go on from there."""
    while not is_open(outline):
        length = plan(scratch, outline, seen, LOOK, 0.0, 0)
        if not length:
            return outline, False
        for step in scratch.tree.path[:length]:
            if shown_by(outline, step) >= 0:
                return outline, True
            outline = after(outline, step, seen)
    return outline, True


@compiled
def ending(scratch: Search, outline: Outline, deck: Ints) -> int:
    """What a short search makes of an outline with no hidden card."""
    return sweep(scratch, outline, deck, _SHORT_SEARCH, IN_WASTE)[0]


@compiled
def wins(scratch: Search, outline: Outline, deck: Ints, seen: Ints) -> bool:
    last = play_on(scratch, outline, deck, seen, 0)
    return is_open(last) and ending(scratch, last, deck) == WON


@compiled
def wins_on_a_whim(
    scratch: Search, outline: Outline, deck: Ints, seen: Ints, whim: float, seed: int
) -> bool:
    """Whether a player wins who plans afresh after every plan, and misjudges by up to `whim`."""
    hide(outline, deck, seen)
    length = 1
    while length:
        seed = bits.mixed(seed, outline.home)
        length = plan(scratch, outline, seen, LOOK, whim, seed)
        for step in scratch.tree.path[:length]:
            shows = shown_by(outline, step) >= 0
            outline = make(outline, step, deck, seen)
            if shows:
                break
    return outline.home == tallies.ALL_HOME

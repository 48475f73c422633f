"""How often the bot wins from a board."""

import numpy as np

from games.engine.board import Board
from games.engine.moves import Move
from games.engine.rules import finishing_moves
from games.solver.codes import CODE
from games.solver.core import rollouts, trials
from games.solver.core.outline import FULL_STOCK, shown_by
from games.solver.layout import Layout, layout_of, step_of
from games.solver.model import bench, fitted
from games.solver.planning import ending
from games.solver.sight import as_seen, unseen_cards


def percent(board: Board) -> int:
    """From 1 to 99, unless the game is settled."""
    position = as_seen(board)
    return 100 if finishing_moves(position) else rounded(chance(layout_of(position)))


def foreseen(board: Board, move: Move) -> int:
    """The percent after a move that shows a card, averaged over the cards that it might be."""
    position = as_seen(board)
    layout, step, cards = layout_of(position), step_of(position, move), unseen_cards(position)
    assert step
    place, total = shown_by(layout.outline, layout.numbered(step)), 0.0
    for card, copies in cards.items():
        layout.deck[place] = CODE[card]
        total += copies * chance(layout.after(step))
    return rounded(total / cards.total())


def chance(seen: Layout) -> float:
    """From 0 to 1."""
    if (verdict := ending(seen)) != "unknown":
        return verdict == "won"
    if (odds := log_odds(seen)) is None:
        return 0
    return trials.share(_calibrated(odds, seen.outline.stock / FULL_STOCK))


def log_odds(seen: Layout) -> float | None:
    """Of a rollout's winning, once the plays in sight are made. None if they lead to a dead end."""
    outline, goes_on = rollouts.settled(bench().scratch, *seen)
    if not goes_on:
        return None
    return trials.log_odds(bench().model, outline, seen.deck)


def _calibrated(odds: float, stock_left: float) -> float:
    """From a rollout's log odds to those of the bot, which has more time to gain the more stock."""
    knots, empty, full = fitted()["calibration"]
    at_empty, at_full = (float(np.interp(odds, knots, heights)) for heights in (empty, full))
    return at_empty + (at_full - at_empty) * stock_left


def rounded(share: float) -> int:
    whole = round(100 * share)
    return whole if share in (0, 1) else min(max(whole, 1), 99)

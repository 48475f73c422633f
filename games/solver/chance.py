"""How often good play wins from a board. `benchmarks/fit_chance.py` makes the weights."""

import json
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import tanh
from operator import itemgetter, mul
from typing import Any

from games.engine.board import Board
from games.engine.moves import HOME, STOCK, Move
from games.engine.rules import finishing_moves
from games.solver.features import features
from games.solver.outline import TURN, Outline, Secrets, Step
from games.solver.planning import plan
from games.solver.rollouts import ending, is_open
from games.solver.sight import as_seen, unseen_cards

_FULL_STOCK = 64


def percent(board: Board) -> int:
    """From 1 to 99, unless the game is settled."""
    position = as_seen(board)
    return 100 if finishing_moves(position) else _rounded(chance(Outline(position)))


def percents(boards: Iterable[Board]) -> list[int]:
    return [percent(board) for board in boards]


def foreseen(board: Board, move: Move) -> int:
    """The percent after a move that shows a card, averaged over the cards that it might be."""
    position = as_seen(board)
    outline = Outline(position)
    cards = Counter(unseen_cards(outline))
    step = TURN
    if move.source != STOCK:
        step = Step(move.source, outline.anchors[move.source], move.target == HOME)
    total = 0.0
    for card, copies in cards.items():
        pile = bytes([card]) * _FULL_STOCK
        total += copies * chance(outline.after(step, Secrets((pile,) * STOCK, pile)))
    return _rounded(total / cards.total())


def foreseen_each(moves: Iterable[tuple[Board, Move]]) -> list[int]:
    return [foreseen(board, move) for board, move in moves]


def chance(outline: Outline) -> float:
    """From 0 to 1."""
    if is_open(outline):
        if (verdict := ending(outline)) != "unknown":
            return verdict == "won"
    elif not outline.stock and not plan(outline):
        return 0
    return _share(_calibrated(log_odds(outline)))


def estimate(outline: Outline) -> float:
    """How often a rollout wins, by the model's word alone. It is never quite 0 or 1."""
    return _share(log_odds(outline))


def log_odds(outline: Outline) -> float:
    bias, weights = _model(outline.stock)
    odds: float = bias + sum(map(mul, weights, features(outline)))
    return odds


def _calibrated(odds: float) -> float:
    """From a rollout's log odds to those of the bot, which looks again after every move."""
    knots = _fitted()["calibration"]
    above = bisect(knots, odds, 1, len(knots) - 1, key=itemgetter(0))
    (low, at_low), (high, at_high) = knots[above - 1 : above + 1]
    return float(at_low + (at_high - at_low) * (odds - low) / (high - low))


def _share(odds: float) -> float:
    return 0.5 + 0.4999999 * tanh(odds / 2)


def _rounded(share: float) -> int:
    whole = round(100 * share)
    return whole if share in (0, 1) else min(max(whole, 1), 99)


@cache
def _fitted() -> Any:
    return json.loads(files("games.solver").joinpath("chance.json").read_text())


@cache
def _model(stock: int) -> tuple[float, list[float]]:
    ends = _fitted()
    bias, *weights = (
        empty + (full - empty) * stock / _FULL_STOCK
        for empty, full in zip(ends["empty"], ends["full"], strict=True)
    )
    return bias, weights

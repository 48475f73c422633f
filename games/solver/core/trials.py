"""Which of two ways wins more often: both are played on, with the unseen cards shuffled alike."""

from math import tanh
from typing import NamedTuple

import numpy as np

from games.solver.codes import BLANK
from games.solver.core import bits, tallies
from games.solver.core.compiling import Floats, Ints, compiled, inner
from games.solver.core.features import FEATURES, describe
from games.solver.core.outline import (
    FULL_STOCK,
    PLACES,
    Outline,
    after,
    depth,
    key,
    loose,
    place,
)
from games.solver.core.planning import new_scratch
from games.solver.core.rollouts import play_on, wins
from games.solver.core.sweeps import Search
from games.solver.core.tallies import Tally

# The model is asked after every so many turns, and a pair stops once it is this sure of both.
_ASK_EVERY, _SURE = 4, 0.03


class Model(NamedTuple):
    """A bias and then a weight for each feature: with the stock empty, and with it full."""

    weights: Floats
    row: Floats


class Bench(NamedTuple):
    """The model, and working space for trials."""

    model: Model
    scratch: Search
    deck: Ints
    seen: Ints
    gaps: Ints


def new_bench(weights: Floats) -> Bench:
    deck, seen, gaps = np.zeros((3, PLACES), np.int64)
    return Bench(Model(weights, np.zeros(FEATURES)), new_scratch(), deck, seen, gaps)


@compiled
def log_odds(model: Model, outline: Outline, seen: Ints) -> float:
    """Of a rollout's winning from an outline in which it is about to turn up a card."""
    weights, row = model
    describe(outline, seen, row)
    empty, full = weights[0, 0], weights[1, 0]
    for at in range(FEATURES):
        empty += weights[0, at + 1] * row[at]
        full += weights[1, at + 1] * row[at]
    return float(empty + (full - empty) * outline.stock / FULL_STOCK)


@inner
def share(odds: float) -> float:
    """Never quite 0 or 1."""
    return 0.5 + 0.4999999 * tanh(odds / 2)


@compiled
def shuffle(outline: Outline, known: Ints, deck: Ints, gaps: Ints, seed: int) -> None:
    """Make `deck` one of the ways in which the blanks of `known` might be filled."""
    shown, blanks = Tally(0, 0), 0
    for at in range(PLACES):
        deck[at] = known[at]
        if _is_in_play(outline, at):
            if known[at] == BLANK:
                gaps[blanks], blanks = at, blanks + 1
            else:
                shown = tallies.added(shown, known[at], 1)
    unseen, filled = tallies.missing(shown, loose(outline), outline.home), 0
    for card in range(4, 4 * tallies.KING + 4):
        for _ in range(min(tallies.copies_of(unseen, card), blanks - filled)):
            swap = gaps[bits.mixed(seed, filled) % (filled + 1)]
            deck[gaps[filled]] = deck[swap]
            deck[swap], filled = card, filled + 1


@inner
def _is_in_play(outline: Outline, at: int) -> bool:
    """Whether that place's card is in the stock or the waste, or is face down or an anchor."""
    if at < FULL_STOCK:
        return at >= FULL_STOCK - outline.stock or outline.waste >> at & 1 == 1
    column = at - FULL_STOCK >> 2
    height = depth(outline.depths, column)
    return height > 0 and at <= place(column, height)


@compiled
def compare(
    bench: Bench,
    start: Outline,
    known: Ints,
    ways: tuple[Ints, Ints],
    turns: int,
    seeds: tuple[int, int],
) -> tuple[float, float, int]:
    """How much likelier a win is after the first way's steps than after the second's.

    There is a pair of rollouts for each seed in the range, and the model judges them after so many
    `turns`. Returns the sum of the differences, that of their squares, and the turns played.
    """
    deck, total, squares, work = bench.deck, 0.0, 0.0, 0
    for seed in range(seeds[0], seeds[1]):
        shuffle(start, known, deck, bench.gaps, seed)
        one = other = start
        for step in ways[0]:
            one = after(one, step, deck)
        for step in ways[1]:
            other = after(other, step, deck)
        difference, played = _difference(bench, one, other, start.stock, turns)
        total, squares, work = total + difference, squares + difference**2, work + played
    return total, squares, work


@inner
def _difference(
    bench: Bench, one: Outline, other: Outline, stock: int, turns: int
) -> tuple[float, int]:
    model, scratch, deck, seen, _ = bench
    turn = 0
    for turn in range(1, stock):
        one = play_on(scratch, one, deck, seen, stock - turn)
        other = play_on(scratch, other, deck, seen, stock - turn)
        if key(one) == key(other):
            return 0.0, turn
        if turn % _ASK_EVERY == 0:
            first, second = share(log_odds(model, one, deck)), share(log_odds(model, other, deck))
            if turn >= turns or max(first, second) < _SURE or min(first, second) > 1 - _SURE:
                return first - second, turn
    # An ending is about this many turns' work.
    won = int(wins(scratch, one, deck, seen)) - int(wins(scratch, other, deck, seen))
    return float(won), turn + 16

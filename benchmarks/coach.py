"""Measures the coach on a casual player's losses, and checks what it names on fresh rollouts."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import TypedDict

from benchmarks.simulated import casual_losses
from games.engine.events import Dealt, Event
from games.engine.game import fold
from games.engine.moves import MOVES
from games.engine.position import Column, Position, play
from games.solver.coach.inquiry import Inquiry
from games.solver.findings import Mistake
from games.solver.layout import layout_of
from games.solver.planning import wins

REAL_COST = 3
# A check goes on until it is three standard errors from `REAL_COST`, or has this many pairs.
_PAIRS, _MOST_PAIRS = 100, 1000


class Named(TypedDict):
    point: int
    cost: int
    fresh: float


class Result(TypedDict):
    seconds: float
    named: list[Named]


def measure(dealt: Dealt, events: list[Event]) -> Result:
    started = process_time()
    inquiry = Inquiry(dealt, events)
    while not inquiry.done:
        inquiry.advance()
    mistakes = inquiry.analysis().mistakes
    seconds = process_time() - started
    named = [
        Named(point=each.point, cost=each.cost, fresh=fresh_cost(position, each))
        for each in mistakes
        for position in [fold(dealt, events[: each.seq - 1]).position]
    ]
    return Result(seconds=seconds, named=named)


def fresh_cost(position: Position, mistake: Mistake) -> float:
    """In points, from the moves as they are shown, with every game played out and no model."""
    random = Random(f"fresh {mistake.seq}")
    losses: list[int] = []
    while len(losses) < _MOST_PAIRS:
        for _ in range(_PAIRS):
            dealt = _shuffled(position, random)
            losses.append(100 * (_wins(dealt, mistake.better) - _wins(dealt, [mistake.played])))
        # Where every pair has agreed, the next still may not.
        error = max(stdev(losses) / sqrt(len(losses)), 100 / len(losses))
        if abs(fmean(losses) - REAL_COST) > 3 * error:
            break
    return fmean(losses)


def _shuffled(position: Position, random: Random) -> Position:
    unseen = [*position.stock, *(card for down, _ in position.columns for card in down)]
    random.shuffle(unseen)
    cards = iter(unseen)
    columns = tuple(Column(tuple(islice(cards, len(down))), up) for down, up in position.columns)
    return position._replace(columns=columns, stock=tuple(cards))


def _wins(position: Position, moves: Iterable[str]) -> bool:
    for move in moves:
        position, _ = play(position, MOVES[move])
    return wins(layout_of(position))


def report(results: list[Result]) -> bool:
    times = [result["seconds"] for result in results]
    named = [each for result in results for each in result["named"]]
    games = sum(bool(result["named"]) for result in results)
    real = sum(each["fresh"] >= REAL_COST for each in named)
    print(f"Coach: a mistake named in {games} of {len(results)} casual losses")
    print(
        f"  time: mean {fmean(times):.2f} s, median {median(times):.2f} s, most {max(times):.2f} s"
    )
    if named:
        said, found = fmean(n["cost"] for n in named), fmean(n["fresh"] for n in named)
        print(f"  on fresh rollouts, {real} of {len(named)} cost {REAL_COST} points or more")
        print(f"  mean cost: {said:.1f} as named, {found:.1f} on fresh rollouts")
        print(f"  by point of good play: {sorted(Counter(n['point'] for n in named).items())}")
    return games >= 0.8 * len(results) and real >= 0.95 * len(named)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="unseen")
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("Counts must be at least 1.")

    import_module("games.solver.loading")
    games = islice(casual_losses(options.seed), options.games)
    if not report([measure(*game) for game in games]):
        sys.exit("Below target")


if __name__ == "__main__":
    main()

"""Measures the race odds on simulated races, or fits their constants to others."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression

from benchmarks.hands import Hand, events_of
from benchmarks.simulated import casual_game, random_number
from benchmarks.styles import Line, habitual_line, skilled_line, some_habits
from games.broadcast import odds
from games.broadcast.odds import Progress, progress_of
from games.engine.board import visible_board
from games.engine.cards import DECK_SIZE
from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.game import fold
from games.engine.position import Position, deal
from games.solver.chance import percent

LIMIT_MS = 3_600_000
SHARES = (0.25, 0.5, 0.75)


class Race(NamedTuple):
    dealt: Dealt
    games: list[list[Event]]
    ends: list[Progress]

    @property
    def winner(self) -> int:
        return min(
            range(len(self.ends)), key=lambda at: (-self.ends[at].best_home, self.ends[at].best_ms)
        )

    def at(self, share: float) -> tuple[list[Progress], int]:
        """Each game, and the clock, at this share of the winner's time."""
        now = int(share * self.ends[self.winner].best_ms)
        states = [
            fold(self.dealt, (it for it in game if it.elapsed_ms <= now)) for game in self.games
        ]
        rated = [
            progress_of(it)._replace(percent=percent(visible_board(it.position))) for it in states
        ]
        return rated, now


def some_line(start: Position, random: Random) -> Line:
    """Half are casual players, and a quarter each have habits or plan ahead."""
    style = random.random()
    if style < 0.5:
        return [move for move, _ in casual_game(start, random, random.choice((0.02, 0.04, 0.08)))]
    if style < 0.75:
        return habitual_line(start, random, some_habits(random, random.choice((0, 0.04))))
    return skilled_line(start, random, random.choice((30, 60)))


def races(seed: str, count: int, players: int) -> Iterator[Race]:
    """Each race has a pace of its own, from which its players' differ by about a fifth."""
    for number in range(count):
        random = Random(f"{seed} {players} {number}")
        dealt, pace = Dealt(deck_of(random_number(random)), LIMIT_MS), random.uniform(700, 4000)
        start, games = deal(dealt.deck), []
        for _ in range(players):
            hand = Hand(pace * random.lognormvariate(0, 0.2), finishes=random.random() < 0.7)
            games.append(events_of(start, some_line(start, random), hand, random))
        yield Race(dealt, games, [progress_of(fold(dealt, events)) for events in games])


def measure(seed: str, count: int, players: int) -> float:
    """The Brier score at half the winner's time."""
    said, led, won = (np.zeros((len(SHARES), count, players)) for _ in range(3))
    for number, race in enumerate(races(seed, count, players)):
        won[:, number, race.winner] = 1
        for at, share in enumerate(SHARES):
            games, now = race.at(share)
            said[at, number] = np.round(odds.odds(games, now, LIMIT_MS), 2)
            led[at, number] = [game.best_home - game.best_ms / LIMIT_MS for game in games]
    scores = ((said - won) ** 2).sum(axis=2).mean(axis=1)
    print(f"{count} races of {players}, where even odds score {1 - 1 / players:.2f}:")
    for at, share in enumerate(SHARES):
        by_odds, by_home = (np.mean(it[at].argmax(1) == won[at].argmax(1)) for it in (said, led))
        print(
            f"  at {share} of the winner's time: Brier score {scores[at]:.3f}; the favourite won "
            f"{by_odds:.0%}, and the leader by cards home {by_home:.0%}"
        )
    bands = np.minimum(said[1] * 10 + 1e-9, 9).astype(int)
    print("  at half, by decile: said, won, and how many")
    for band in np.unique(bands):
        among = bands == band
        print(f"    {said[1][among].mean():4.0%} {won[1][among].mean():4.0%} {among.sum():5}")
    return float(scores[1])


def fit(count: int) -> None:
    """Print the constants of `games.broadcast.odds`."""
    random, cases = Random("fit"), []
    for race in races("fit", count, 4):
        for _ in range(3):
            games, now = race.at(random.uniform(0.03, 0.97))
            both = zip(games, race.ends, odds.paces(games, now), strict=True)
            cases += [
                (*each, now) for each in both if each[0].playing and 0 < each[0].percent < 100
            ]
    wins = [case for case in cases if case[1].home == DECK_SIZE]
    losses = [(game, end) for game, end, *_ in cases if end.home < DECK_SIZE]

    clears = LogisticRegression(fit_intercept=False).fit(
        [odds.clearing_terms(game) for game, *_ in cases],
        [case[1].home == DECK_SIZE for case in cases],
    )
    left = np.array([(end.best_ms - now) / pace for _, end, pace, now in wins]).clip(1)
    moves = LinearRegression(fit_intercept=False).fit(
        [odds.moves_terms(game) for game, *_ in wins], left, 1 / (left + 30)
    )
    expected = moves.predict([odds.moves_terms(game) for game, *_ in wins]).clip(2)
    errors = np.log(left / expected) ** 2
    spread = LinearRegression(fit_intercept=False, positive=True).fit(
        [odds.spread_terms(it[0], to_go) for it, to_go in zip(wins, expected, strict=True)],
        errors,
        expected**2,
    )
    gains = [
        log((end.best_home - it.home + 0.5) / (DECK_SIZE - end.best_home)) for it, end in losses
    ]
    terms = [odds.clearing_terms(game) for game, _ in losses]
    short = LinearRegression(fit_intercept=False).fit(terms, gains)
    for name, model in (
        ("CLEARS", clears),
        ("MOVES_LEFT", moves),
        ("SPREAD", spread),
        ("FALLS_SHORT", short),
    ):
        print(f"_{name} = {tuple(float(f'{weight:.3g}') for weight in model.coef_.ravel())}")
    print(f"_SHORT_SPREAD = {np.std(gains - short.predict(terms)):.2f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--seed", default="held out")
    parser.add_argument("--races", type=int, default=1000)
    options = parser.parse_args()
    if options.fit:
        fit(options.races)
        return
    of_four, _ = (measure(options.seed, options.races, players) for players in (4, 10))
    if of_four > 0.46:
        sys.exit("Below target")


if __name__ == "__main__":
    main()

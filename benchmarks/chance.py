"""Measures the win chance on seeded games that it was not fitted to."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from importlib import import_module
from random import Random
from statistics import median
from time import process_time

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import brier_score_loss, roc_auc_score

from benchmarks.simulated import mixed_game
from benchmarks.solver import bot_game, deal_numbers, spread
from games.engine.board import visible_board
from games.engine.game import states
from games.solver.chance import percent

STOCK_LEFT = 24


def measure_bot_games(seed: str, games: int) -> bool:
    chances, homes, won, times = [], [], [], []
    for _, number in zip(range(games), deal_numbers(seed), strict=False):
        end, events, _ = bot_game(number)
        positions = [state.position for state in states(end.dealt, events)]
        position = next(each for each in positions if len(each.stock) == STOCK_LEFT)
        board, started = visible_board(position), process_time()
        chances.append(percent(board))
        times.append(process_time() - started)
        homes.append(position.home)
        won.append(end.status == "won")
    auc = roc_auc_score(won, chances)
    print(f"The bot's {games} games with {STOCK_LEFT} cards in the stock, of which {sum(won)} won:")
    print(f"  AUC {auc:.3f}, against {roc_auc_score(won, homes):.3f} for cards home")
    print(f"  a position, with none before it from its game: {spread(times)}")
    return bool(auc >= 0.92)


def measure_mixed_play(seed: str, games: int) -> bool:
    rows, times = [], []
    for game in range(games):
        positions, result = mixed_game(Random(f"{seed} {game}"))
        for position in positions:
            board, started = visible_board(position), process_time()
            said = percent(board)
            times.append(process_time() - started)
            rows.append((said, result, game % 2, position.home, len(position.stock)))
    table = np.array(rows)
    chances, won, half, plain = table[:, 0] / 100, table[:, 1], table[:, 2], table[:, 3:]

    # The rival model is fitted to each half of these games, and scored on the other.
    rival = np.zeros(len(rows))
    for each in (0, 1):
        model = HistGradientBoostingClassifier(max_depth=3, max_iter=50, random_state=0)
        model.fit(plain[half != each], won[half != each])
        rival[half == each] = model.predict_proba(plain[half == each])[:, 1]
    ours, theirs = brier_score_loss(won, chances), brier_score_loss(won, rival)
    print(f"Mixed play, {len(rows)} positions from {games} games:")
    print(f"  Brier score {ours:.4f}, {ours / theirs:.2f}× cards home and stock ({theirs:.4f})")
    print(f"  a position: {spread(times)}")

    bands = np.minimum(table[:, 0] // 10, 9)
    groupings = {
        "bands of ten points": [np.flatnonzero(bands == band) for band in np.unique(bands)],
        "tenths of the positions": np.array_split(np.argsort(chances, kind="stable"), 10),
    }
    worst = 0.0
    for name, groups in groupings.items():
        gaps = [100 * (chances[group].mean() - won[group].mean()) for group in groups]
        print(f"  said less won, by {name}: {' '.join(f'{gap:+.1f}' for gap in gaps)}")
        worst = max(worst, *map(abs, gaps))
    return bool(worst <= 5 and ours <= 0.8 * theirs and median(times) < 0.0003)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("bot", "mixed"))
    parser.add_argument("--seed", default="unseen")
    parser.add_argument("--bot-games", type=int, default=1000)
    parser.add_argument("--mixed-games", type=int, default=8000)
    options = parser.parse_args()
    if min(options.bot_games, options.mixed_games) < 100:
        parser.error("Counts must be at least 100.")

    import_module("games.solver.loading")
    parts: dict[str, Callable[[], bool]] = {
        "bot": lambda: measure_bot_games(options.seed, options.bot_games),
        "mixed": lambda: measure_mixed_play(options.seed, options.mixed_games),
    }
    missed = [name for name, part in parts.items() if options.only in (None, name) and not part()]
    if missed:
        sys.exit(f"Below target: {', '.join(missed)}")


if __name__ == "__main__":
    main()

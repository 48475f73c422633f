"""Fits the win chance to seeded self-play, and writes the weights that the server ships."""

import json
from collections.abc import Iterable, Mapping
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import SplineTransformer, StandardScaler
from tqdm import tqdm

from benchmarks.simulated import mixed_game, mixed_start
from games.engine.board import visible_board
from games.solver.chance import chance, log_odds
from games.solver.features import features
from games.solver.outline import Outline, secrets_of
from games.solver.rollouts import ending, is_open, play_on
from games.solver.sight import as_seen

GAMES = 20_000
BOT_GAMES = 5_000
WEIGHTS = Path(__file__).parents[1] / "games" / "solver" / "chance.json"

# Neighbouring positions say little that is new.
_KEPT = 1 / 6
# Log odds, between which the calibration is a straight line.
_KNOTS = [[-6], [-2], [0], [2], [6]]

Played = tuple[list[Outline], bool]


def self_play(seed: str) -> Played:
    """Some of the outlines that the bot passes through from a mixed start, and whether it wins."""
    random = Random(seed)
    position = mixed_start(random)
    start = Outline(position)
    passed = [start, *play_on(start, secrets_of(position))]
    won = is_open(passed[-1]) and ending(passed[-1]) == "won"
    return [start, *(each for each in passed[1:] if random.random() < _KEPT)], won


def fit(games: Iterable[Played]) -> None:
    """Write a logistic model in which each feature's weight changes evenly with the stock."""
    seen = [(each, won) for outlines, won in games for each in outlines if not is_open(each)]
    plain = np.array([features(outline) for outline, _ in seen])
    scaler = StandardScaler()
    scaled = scaler.fit_transform(plain)
    # From -1 with an empty stock to 1 with a full one.
    stage = np.array([[outline.stock / 32 - 1] for outline, _ in seen])
    model = LogisticRegression(C=0.3, solver="newton-cholesky")
    model.fit(np.hstack([scaled, scaled * stage]), [won for _, won in seen])

    middle, slope = model.coef_.reshape(2, -1) / scaler.scale_
    ends = {}
    for name, weights in (("empty", middle - slope), ("full", middle + slope)):
        bias = model.intercept_[0] - weights @ scaler.mean_
        ends[name] = [round(float(weight), 6) for weight in (bias, *weights)]
    _write(ends)


def bot_play(game: int) -> list[tuple[float, bool]]:
    """The model's log odds in some unsettled positions of the real bot's, and whether it wins."""
    positions, won = mixed_game(Random(f"fit {game}"))
    outlines = [Outline(as_seen(visible_board(position))) for position in positions]
    return [(log_odds(each), won) for each in outlines if chance(each) not in (0, 1)]


def calibrate() -> None:
    """Write the line from the model's log odds to those that the real bot bears out."""
    with Pool() as pool:
        games = tqdm(pool.imap(bot_play, range(BOT_GAMES)), total=BOT_GAMES, unit="game")
        seen = np.array([row for game in games for row in game])
    line = SplineTransformer(knots=_KNOTS, degree=1, extrapolation="linear")
    model = LogisticRegression(C=1000, solver="newton-cholesky")
    model.fit(line.fit_transform(seen[:, :1]), seen[:, 1])
    heights = model.decision_function(line.transform(_KNOTS))
    knots = [[at, round(float(height), 3)] for [at], height in zip(_KNOTS, heights, strict=True)]
    _write({"calibration": knots})


def _write(part: Mapping[str, object]) -> None:
    WEIGHTS.write_text(json.dumps({**json.loads(WEIGHTS.read_text()), **part}) + "\n")


if __name__ == "__main__":
    fit(self_play(f"fit {game}") for game in tqdm(range(GAMES), unit="game"))
    calibrate()

"""Fits the win chance to seeded self-play, and writes the model that the server ships."""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Mapping
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import SplineTransformer, StandardScaler
from tqdm import tqdm

from benchmarks.simulated import mixed_start
from games.solver.chance import chance, log_odds
from games.solver.core import features, rollouts, trials
from games.solver.core.compiling import Floats
from games.solver.core.outline import FULL_STOCK, is_open
from games.solver.deliberation import choose
from games.solver.layout import TURN, Layout, layout_of
from games.solver.model import bench
from games.solver.planning import ending, wins

STARTS, SHUFFLES = 24_000, 4
BOT_GAMES = 12_000
MODEL = Path(__file__).parents[1] / "games" / "solver" / "chance.json"

# Neighbouring positions say little that is new.
_MOST_TURNS_APART, _KEPT = 12, 1 / 6
# Log odds, between which the calibration is a straight line. Beyond the ends it has their values.
_KNOTS = [-12, -2, 0, 2, 12]


def self_play(game: int) -> Floats:
    """Rows of features from rollouts of one mixed start, each ending with whether it was won."""
    random, rows = Random(f"fit {game}"), []
    start = layout_of(mixed_start(random)).as_seen()
    for _ in range(SHUFFLES):
        dealt = Layout(start.outline, start.deck.copy())
        trials.shuffle(*start, dealt.deck, bench().gaps, random.getrandbits(48))
        passed = list(_some_outlines(dealt, random))
        won = wins(passed[-1])
        for seen in map(Layout.as_seen, passed):
            outline, goes_on = rollouts.settled(bench().scratch, *seen)
            if goes_on and not is_open(outline):
                features.describe(outline, seen.deck, bench().model.row)
                rows.append([*bench().model.row, won])
    return np.array(rows).reshape(-1, features.FEATURES + 1)


def _some_outlines(layout: Layout, random: Random) -> Iterator[Layout]:
    yield layout
    while layout.outline.stock:
        stock = max(layout.outline.stock - random.randrange(_MOST_TURNS_APART), 1)
        outline = rollouts.play_on(bench().scratch, *layout, bench().seen, stock)
        yield (layout := Layout(outline, layout.deck).after(TURN))


def fit() -> None:
    """Write a logistic model in which each feature's weight changes evenly with the stock."""
    rows = _gathered(self_play, STARTS)
    scaler = StandardScaler()
    scaled = scaler.fit_transform(rows[:, :-1])
    # From -1 with an empty stock to 1 with a full one.
    stage = 2 * rows[:, :1] / FULL_STOCK - 1
    model = LogisticRegression(C=0.3, solver="newton-cholesky")
    model.fit(np.hstack([scaled, scaled * stage]), rows[:, -1])
    middle, slope = model.coef_.reshape(2, -1) / scaler.scale_
    ends = [
        [model.intercept_[0] - end @ scaler.mean_, *end] for end in (middle - slope, middle + slope)
    ]
    _write({"weights": np.round(ends, 6).tolist()})


def bot_play(game: int) -> Floats:
    """The model's log odds and the stock in some of the bot's positions, and whether it wins."""
    random, rows = Random(f"calibrate {game}"), []
    layout = layout_of(mixed_start(random))
    while not is_open(layout.outline) and (steps := choose(layout)):
        if random.random() < _KEPT and chance(seen := layout.as_seen()):
            rows.append((log_odds(seen), layout.outline.stock / FULL_STOCK))
        layout = layout.after(steps[0])
    return np.array([(*row, ending(layout) == "won") for row in rows]).reshape(-1, 3)


def calibrate() -> None:
    """Write the lines from the model's log odds to those that the bot bears out."""
    odds, left, won = np.hsplit(_gathered(bot_play, BOT_GAMES), 3)
    knots = np.array(_KNOTS)[:, None]
    basis = SplineTransformer(knots=knots, degree=1).fit_transform(odds)
    model = LogisticRegression(C=100, solver="newton-cholesky", fit_intercept=False)
    model.fit(np.hstack([basis, left, left * odds.clip(knots[0], knots[-1])]), won.ravel())
    *empty, lift, tilt = model.coef_[0]
    full = np.array(empty) + lift + tilt * knots.ravel()
    _write({"calibration": [_KNOTS, *np.round([empty, full], 3).tolist()]})


def _gathered(play: Callable[[int], Floats], games: int) -> Floats:
    with Pool() as pool:
        return np.vstack(list(tqdm(pool.imap(play, range(games), 20), total=games, unit="game")))


def _write(part: Mapping[str, object]) -> None:
    MODEL.write_text(json.dumps({**json.loads(MODEL.read_text()), **part}) + "\n")


if __name__ == "__main__":
    parts = {"fit": fit, "calibrate": calibrate}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name, part in parts.items():
        if only in (None, name):
            part()

"""Each person's chance of first place, from their win chance and their pace through what is left.

No constant here is a time, so the odds hold at any pace. `benchmarks/odds.py --fit` gives them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import exp, log, prod, sqrt
from operator import itemgetter
from statistics import NormalDist
from typing import NamedTuple

from games.engine.cards import DECK_SIZE
from games.engine.game import State
from games.engine.position import Position

FULL_STOCK = 64

# A person's log odds of clearing: a constant, and a weight on each of `clearing_terms`.
_CLEARS = (-1.29, 0.884, -0.854)
# The moves that a win still takes: a weight on each of `moves_terms`.
_MOVES_LEFT = (-4.84, 2.12, 0.602, 0.859, 1.03)
# The variance of the logarithm of the time that is left: a weight on each of `spread_terms`.
_SPREAD = (0.0, 0.178, 3.33)
# For a game that is not cleared, the log odds of the share of its other cards that go home.
_FALLS_SHORT = (-1.96, 0.126, 1.09)
_SHORT_SPREAD = 0.69

# A pace starts as the field's, which counts for so many moves.
_FIELD_MOVES = 3
# Someone who has been still for so many moves' time is as likely to have left as not.
_LONG_WAIT = 60

_PACES = [NormalDist().inv_cdf((at + 0.5) / 60) for at in range(60)]
_SHORTFALLS = [NormalDist().inv_cdf((at + 0.5) / 20) for at in range(20)]


class Progress(NamedTuple):
    """All that the odds know of a game, at one reading of the race's clock."""

    playing: bool
    moves: int
    # On the race's clock: when they joined, and when they last moved.
    joined_ms: int
    moved_ms: int
    stock: int
    hidden: int
    waste: int
    home: int
    # As in the standings.
    best_home: int
    best_ms: int
    percent: int = 0


def progress_of(state: State, joined_ms: int = 0) -> Progress:
    """Without its win chance."""
    best_ms, best_home = max(state.track, key=lambda point: point[1], default=(0, 0))
    times = joined_ms, max(state.elapsed_ms, joined_ms)
    playing = state.status == "playing"
    return Progress(playing, state.seq, *times, *_counts(state.position), best_home, best_ms)


def _counts(position: Position) -> tuple[int, int, int, int]:
    return len(position.stock), position.hidden, len(position.waste), position.home


def clearing_terms(game: Progress) -> tuple[float, ...]:
    percent = min(max(game.percent, 0.3), 99.9)
    return 1, log(percent / (100 - percent)), game.stock / FULL_STOCK


def moves_terms(game: Progress) -> tuple[float, ...]:
    return 1, game.stock, game.hidden, game.waste, DECK_SIZE - game.home


def spread_terms(game: Progress, moves_left: float) -> tuple[float, ...]:
    return 1, 1 / (game.moves + _FIELD_MOVES), 1 / moves_left


def paces(games: Sequence[Progress], now_ms: int) -> list[float]:
    """Milliseconds a move."""
    spent = [(now_ms if game.playing else game.moved_ms) - game.joined_ms for game in games]
    field = (sum(spent) + 1) / (sum(game.moves for game in games) + 1)
    return [
        (ms + _FIELD_MOVES * field) / (game.moves + _FIELD_MOVES)
        for ms, game in zip(spent, games, strict=True)
    ]


def odds(games: Sequence[Progress], now_ms: int, limit_ms: int) -> list[float]:
    """Shares that add up to 1."""
    if any(game.best_home == DECK_SIZE for game in games):
        # On one clock, nobody who is still playing can get there sooner.
        games = [game._replace(playing=False) for game in games]
    endings = [
        (score, at, weight)
        for at, (game, pace) in enumerate(zip(games, paces(games, now_ms), strict=True))
        for score, weight in _endings(game, pace, now_ms, limit_ms).items()
    ]
    firsts = _firsts(sorted(endings), len(games))
    return [first / sum(firsts) for first in firsts]


# Lower is better: cards home, negated, and the time.
_Score = tuple[int, float]


def _endings(game: Progress, pace: float, now_ms: int, limit_ms: int) -> dict[_Score, float]:
    """The scores that a game may end with, and how likely each is."""
    standing: _Score = -game.best_home, game.best_ms
    if not game.playing:
        return {standing: 1}
    usual = pace * (game.moved_ms - game.joined_ms + pace) / (now_ms - game.joined_ms + pace)
    stays = 1 / (1 + ((now_ms - game.moved_ms) / (_LONG_WAIT * usual)) ** 2)
    endings = defaultdict[_Score, float](float, {standing: 1 - stays})
    for share, ms, weight in _courses(game, pace):
        # Time may run out on the way.
        share *= min(max(limit_ms - now_ms, 0) / ms, 1) ** 2
        home = game.home + int(share * (DECK_SIZE - game.home))
        endings[min(standing, (-home, now_ms + ms))] += stays * weight
    return endings


def _courses(game: Progress, pace: float) -> Iterator[tuple[float, float, float]]:
    """The share of its other cards that a game may bring home, how soon, and how likely that is."""
    moves_left = max(_weighed(_MOVES_LEFT, moves_terms(game)), 2)
    terms, time_left = clearing_terms(game), pace * moves_left
    clears = _share(_weighed(_CLEARS, terms)) if 0 < game.percent < 100 else game.percent / 101
    spread = sqrt(_weighed(_SPREAD, spread_terms(game, moves_left)))
    for z in _PACES:
        yield 1, time_left * exp(spread * z), clears / len(_PACES)
    for z in _SHORTFALLS:
        share = _share(_weighed(_FALLS_SHORT, terms) + _SHORT_SPREAD * z)
        yield share, time_left * sqrt(share), (1 - clears) / len(_SHORTFALLS)


def _firsts(endings: Sequence[tuple[_Score, int, float]], people: int) -> list[float]:
    """From the best score to the worst: an ending wins if everyone else's is still to come."""
    firsts, left, nobody_yet = [0.0] * people, [1.0] * people, 1.0
    for _, level in groupby(endings, itemgetter(0)):
        tied = [(at, min(weight / left[at], 1) if left[at] > 0 else 1) for _, at, weight in level]
        somebody = nobody_yet * (1 - prod(1 - chance for _, chance in tied))
        together = sum(chance for _, chance in tied) or 1
        for at, chance in tied:
            firsts[at] += somebody * chance / together
            left[at] *= 1 - chance
        nobody_yet -= somebody
    return firsts


def _weighed(weights: Sequence[float], terms: Sequence[float]) -> float:
    return sum(weight * term for weight, term in zip(weights, terms, strict=True))


def _share(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))

"""The arithmetic of places, points and tables."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from games.engine.cards import DECK_SIZE

# What beating the whole field adds to the cards home.
BONUS = 50
SEASON_BEST = 20


class Run(NamedTuple):
    """A game as it is scored: its key for `Places`, and its cards home."""

    key: tuple[int, int]
    home: int


class Score(NamedTuple):
    place: int
    home: int
    points: int


class Total(NamedTuple):
    points: int
    races: int
    wins: int


class Places:
    """The one rule for places. A lower key is better, and equal keys share a place: 1, 1, 3.

    For a part of a field, `ahead` is how many others are better than all of these.
    """

    def __init__(self, keys: Iterable[Any], ahead: int = 0) -> None:
        self._keys, self._ahead = sorted(keys), ahead

    def of(self, key: Any) -> int:
        return self._ahead + bisect_left(self._keys, key) + 1

    def behind(self, key: Any) -> int:
        return len(self._keys) - bisect_right(self._keys, key)


def points(home: int, beaten: int, field: int) -> int:
    return home + (BONUS * beaten // (field - 1) if field > 1 else 0)


def scores(field: Mapping[str, Run]) -> dict[str, Score]:
    places = Places(key for key, _ in field.values())
    return {
        player: Score(places.of(key), home, points(home, places.behind(key), len(field)))
        for player, (key, home) in field.items()
    }


def one_a_day(results: Mapping[str, Score]) -> list[str]:
    """A player's races, best first. Of a daily and one that it superseded, the better counts."""
    best_of: dict[str, str] = {}
    for race in sorted(results, key=lambda race: (-results[race].points, race)):
        # Only a daily's id, which begins with its date, has a dash.
        best_of.setdefault(race[:10] if "-" in race else race, race)
    return list(best_of.values())


def total(results: Mapping[str, Score], best: int | None) -> Total:
    ordered = [results[race] for race in one_a_day(results)]
    wins = sum(score.home == DECK_SIZE for score in ordered)
    return Total(sum(score.points for score in ordered[:best]), len(ordered), wins)

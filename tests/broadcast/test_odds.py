from random import Random

import pytest

from benchmarks.odds import LIMIT_MS, races
from games.broadcast.odds import Progress, odds

DEALT = Progress(
    True, 0, 0, 0, stock=64, hidden=30, waste=0, home=0, best_home=0, best_ms=0, percent=85
)
HALFWAY = Progress(True, 120, 0, 240_000, 24, 8, 12, 30, best_home=30, best_ms=230_000, percent=90)


def ended(home, ms):
    return HALFWAY._replace(playing=False, home=home, best_home=home, best_ms=ms, moved_ms=ms)


@pytest.mark.parametrize("people", [1, 4, 100])
@pytest.mark.parametrize("now_ms", [0, 5000])
def test_those_who_stand_alike_have_even_odds(people, now_ms):
    assert odds([DEALT] * people, now_ms, LIMIT_MS) == pytest.approx([1 / people] * people)


@pytest.mark.parametrize(
    "worse",
    [
        {"percent": 30},
        {"moves": 90, "stock": 34, "home": 22, "best_home": 22},
        {"moved_ms": 60_000},
    ],
)
def test_a_worse_position_a_slower_pace_or_a_long_silence_has_longer_odds(worse):
    assert odds([HALFWAY, HALFWAY._replace(**worse)], 240_000, LIMIT_MS)[0] > 0.65


def test_a_settled_race_goes_by_the_standings():
    assert odds([HALFWAY, ended(104, 200_000), ended(104, 200_001)], 240_000, LIMIT_MS) == [0, 1, 0]
    assert odds([ended(40, 9), ended(41, 99), ended(41, 99)], 240_000, LIMIT_MS) == [0, 0.5, 0.5]
    assert odds([HALFWAY, ended(29, 9)], 240_000, LIMIT_MS) == pytest.approx([1, 0])


def test_cards_home_count_for_more_as_time_runs_out():
    field = [HALFWAY, ended(60, 200_000)]
    assert odds(field, 240_000, LIMIT_MS)[0] > 0.5 > 0.05 > odds(field, 240_000, 250_000)[0]


def test_the_odds_are_the_same_at_any_pace_and_beat_even_odds():
    said = []
    for race in races("tests", 20, 4):
        games, now = race.at(Random(1).uniform(0.5, 0.8))
        shares = odds(games, now, LIMIT_MS)
        slower = [it._replace(moved_ms=7 * it.moved_ms, best_ms=7 * it.best_ms) for it in games]
        assert odds(slower, 7 * now, 7 * LIMIT_MS) == pytest.approx(shares, abs=0.001)
        assert sum(shares) == pytest.approx(1)
        said.append(shares[race.winner])
    assert sum(said) / len(said) > 0.45

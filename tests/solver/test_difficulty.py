"""Grades, and the search for a deal of one."""

import pickle
from itertools import count, pairwise

import pytest

from games.engine.deals import deck_of
from games.engine.position import deal
from games.solver import difficulty
from games.solver.difficulty import find_deal, wins_play
from games.solver.grades import GRADES, PLAYS, grade_of, target_for_grade, target_for_weekday
from games.solver.search import Solution, solve
from tests.solver.endgames import wins


def _assert_honest(found):
    position = deal(deck_of(found.number))
    assert wins(position, found.line)
    assert found.win_rate == sum(wins_play(position, seed) for seed in range(PLAYS)) / PLAYS
    assert found.grade == grade_of(found.win_rate)


def test_the_week_runs_from_easy_to_hard():
    week = [target_for_weekday(day) for day in range(7)]
    assert all(today.fewest == tomorrow.most + 1 for today, tomorrow in pairwise(week))
    for end in (0, 1):
        grades = [grade_of(band[end] / PLAYS) for band in week]
        assert grades == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2


@pytest.mark.parametrize("grade", GRADES)
def test_a_deal_is_found_in_each_grade(grade):
    target = pickle.loads(pickle.dumps(target_for_grade(grade)))
    found = find_deal(target, 120, map(str, count(1)))
    assert found.grade == grade
    _assert_honest(found)


def test_with_no_time_a_secret_deal_is_still_solved_and_graded():
    found = find_deal(target_for_weekday(6), 0)
    assert len(found.number) == 20
    _assert_honest(pickle.loads(pickle.dumps(found)))


def _pretend_wins(monkeypatch, counts):
    """Deals 1, 2, 3… are won this many times, and each reading of the clock takes a second."""
    wins_of = {deal(deck_of(str(number))): won for number, won in enumerate(counts, 1)}

    def spread_evenly(position, seed):
        return (seed + 1) * wins_of[position] // PLAYS > seed * wins_of[position] // PLAYS

    monkeypatch.setattr(difficulty, "wins_play", spread_evenly)
    monkeypatch.setattr(difficulty, "process_time", count().__next__)


@pytest.mark.parametrize("weekday", range(7))
def test_every_weekday_can_get_a_deal_in_its_band(monkeypatch, weekday):
    _pretend_wins(monkeypatch, range(PLAYS + 1))
    band, numbers = target_for_weekday(weekday), map(str, range(1, PLAYS + 2))
    assert band.fewest <= find_deal(band, 100, numbers).win_rate * PLAYS <= band.most


def test_when_time_runs_out_the_nearest_deal_gets_its_own_grade(monkeypatch):
    _pretend_wins(monkeypatch, [20, 5, 20])
    found = find_deal(target_for_weekday(6), 4, iter("123"))
    assert (found.number, found.win_rate, found.grade) == ("2", 0.25, "hard")


def test_a_deal_with_no_winning_line_is_passed_over(monkeypatch):
    def solve_all_but_the_first(position, seconds):
        return Solution("unknown") if position == deal(deck_of("1")) else solve(position, 30)

    monkeypatch.setattr(difficulty, "solve", solve_all_but_the_first)
    assert find_deal(None, 120, iter("12")).number == "2"

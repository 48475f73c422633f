from random import Random

import pytest

from games.broadcast.turning import Division, Side, _fisher, turning_point


def field(random, people, turn=None, rates=(0.5, 0.5)):
    games = ["".join(random.choices("01", k=64)) for _ in range(people)]
    return [(it, random.random() < rates[it[(turn or 1) - 1] == "0"]) for it in games]


@pytest.mark.parametrize(("cleared", "ways"), [(4, 2), (3, 34), (2, 70)])
def test_the_p_value_is_that_of_fishers_eight_cups_of_tea(cleared, ways):
    assert _fisher(Side(4, cleared), Side(4, 4 - cleared)) == pytest.approx((ways / 70, 1 / 70))


def test_a_planted_turning_point_is_found_and_chance_is_seldom_taken_for_one():
    random = Random(1)
    found = [turning_point(field(random, 50, 22, (0.77, 0.08))) for _ in range(100)]
    assert sum(bool(each) and each.turn == 22 for each in found) >= 90
    assert sum(bool(turning_point(field(random, 50))) for _ in range(300)) <= 15


def test_only_those_who_turned_the_card_count_and_the_earliest_of_equal_turns_is_named():
    games = [("0110", True)] * 9 + [("0000", False)] * 9 + [("0", False)] * 5
    assert turning_point(games) == Division(2, Side(9, 9), Side(9, 0))


@pytest.mark.parametrize("games", [[], [("1" * 64, True), ("0" * 64, False)]])
def test_a_tiny_field_has_none(games):
    assert turning_point(games) is None


def test_the_last_card_is_no_turning_point():
    assert turning_point([("1" * 64, True)] * 30 + [("1" * 63 + "0", False)] * 30) is None

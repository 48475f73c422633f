"""Which games are copies, and what cannot hide one."""

import json
from functools import cache
from random import Random

import pytest

from benchmarks.disguises import other_columns, swapped, until_turn
from benchmarks.fields import Table, run_race
from benchmarks.styles import habitual_line, skilled_line, some_habits
from games.engine.moves import MOVES
from games.referee.holders import CROWD, MOST_HOLDERS, Holder, game_holders, kept, line_holders
from games.referee.lines import LINES, known_lines
from tests.referee.playing import DEALT, HOUR, START, WIN, game, good_win, written
from tests.winning import LINE


@cache
def lines():
    return line_holders(DEALT.deck, LINE)


def disguised(line):
    return swapped(START, other_columns(START, line, Random(0)), Random(0), 0.3)


def reasons(games):
    return [(end.reason, close.reason) for end, close in run_race(Table(lines()), games)]


@pytest.mark.parametrize("name", LINES)
def test_a_disguised_copy_of_a_known_line_is_set_aside(name):
    # Another stored line than the solver's, as after an upgrade.
    stored = written(good_win())
    line = [MOVES[move] for move in known_lines(DEALT.deck, stored)[name]]
    verdict = Table(line_holders(DEALT.deck, stored)).judge(game("copy", disguised(line), HOUR))
    assert (verdict.reason, verdict.near, verdict.source) == ("copied", False, name)
    evidence = json.loads(json.dumps(verdict.evidence._asdict()))
    assert evidence["shared_moves"] > 0.9 * evidence["moves"] > 150


@pytest.mark.parametrize("ranked", [True, False])
def test_the_later_of_two_games_is_the_copy(ranked):
    games = [game("first", good_win(), HOUR, ranked), game("copy", disguised(good_win()), 2 * HOUR)]
    (_, first), (end, close) = run_race(Table(lines()), games)
    assert first.clear
    assert (end.reason, end.source) == (close.reason, close.source) == ("copied", "first")


def test_a_game_opened_first_and_played_second_is_the_copy():
    late = [2 * HOUR + 2000 * at for at in range(len(good_win()))]
    games = [game("copy", good_win(), HOUR, times=late), game("guest", good_win(), 2 * HOUR)]
    assert reasons(games) == [("copied", "copied"), (None, None)]


def test_following_a_live_game_and_ending_before_it_is_caught_at_the_close():
    games = [game("live", good_win(), HOUR), game("copy", good_win()[:-10], HOUR + 3000)]
    assert reasons(games) == [(None, None), (None, "copied")]


def test_a_long_first_part_is_a_copy_and_a_short_one_is_not():
    games = [game(str(turns), until_turn(WIN, turns), HOUR) for turns in (10, 60)]
    assert reasons(games) == [(None, None), ("copied", "copied")]


def test_fifty_copies_do_not_launder_each_other():
    first = game("first", good_win(), HOUR)
    copies = [first.later(str(n), (n + 1) * HOUR) for n in range(50)]
    verdicts = run_race(Table(lines()), [first, *copies])[1:]
    assert {(v.reason, v.source) for pair in verdicts for v in pair} == {("copied", "first")}


@pytest.mark.parametrize("ranked", [True, False])
def test_games_that_each_go_a_little_further_do_not_launder_a_line(ranked):
    line, table = good_win(), Table(lines())
    for step, length in enumerate([*range(20, len(line), 20), len(line)]):
        rung = game("", line[:length], 0, ranked)
        for n in range(CROWD + 2):
            table.enter(rung.later(f"{step} {n}", (10 * step + n) * HOUR))
    assert table.judge(game("copy", line, 1000 * HOUR)).reason == "copied"


def test_witnesses_weaken_the_evidence_but_cannot_erase_it():
    first = game("first", good_win()[:110], 0)

    def likeness(witnesses):
        table = Table()
        for n in range(witnesses):
            table.games[str(n)] = witness = first.later(str(n), n * HOUR)
            table.store(game_holders(witness.id, witness.trace.marks, witness=True))
        return table.judge(first.later("copy", 100 * HOUR)).evidence.likeness

    assert likeness(1) > likeness(3) > likeness(40) > 0.45 * likeness(1)


@pytest.mark.parametrize("seed", range(4))
def test_two_people_with_the_same_habits_may_play_the_very_same_game(seed):
    line = habitual_line(START, Random(0), some_habits(Random(seed), overlooks=0))
    _, (end, close) = run_race(Table(lines()), [game("a", line, HOUR), game("b", line, 2 * HOUR)])
    assert end.evidence.shared_moves > 0.9 * end.evidence.moves > 64
    assert end.clear
    assert close.clear


def test_good_players_who_often_agree_with_the_bot_are_clear():
    games = [game(str(n), skilled_line(START, Random(n), 10), n * HOUR) for n in range(12)]
    assert all(verdict.clear for pair in run_race(Table(lines()), games) for verdict in pair)


def test_the_holders_kept_are_bounded_and_do_not_depend_on_the_order_of_storing():
    holders = [Holder(1, name, 0, False) for name in LINES]
    holders += [Holder(1, f"game {n}", 1000 + n, n % 2 == 1) for n in range(200)]
    stored = []
    for holder in Random(0).sample(holders, len(holders)):
        stored = kept([*stored, holder])
    assert stored == kept(holders)
    assert len(stored) == MOST_HOLDERS
    assert {*LINES, "game 0"} < {holder.source for holder in stored}


def test_a_witness_that_is_stored_again_as_none_stops_counting():
    first, second = Holder(1, "a", 1, True), Holder(1, "b", 2, True)
    assert kept([first, second, second._replace(witness=False)]) == [first]


def test_a_game_on_its_way_to_being_a_copy_is_first_a_near_case_and_no_witness():
    table = Table(lines())
    verdicts = [table.judge(game("copy", WIN[:length], HOUR)) for length in range(10, 200, 10)]
    assert list(dict.fromkeys((v.reason, v.near, v.clear, v.source) for v in verdicts)) == [
        (None, False, True, None),
        (None, True, False, "stored"),
        ("copied", False, False, "stored"),
    ]

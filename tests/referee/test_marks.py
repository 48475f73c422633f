"""What changes a game's marks, and what does not."""

import pickle
from random import Random

import pytest

from benchmarks.disguises import other_columns, swapped
from benchmarks.hands import Hand, events_of
from benchmarks.styles import habitual_line, some_habits
from games.engine.events import MAX_EVENTS
from games.engine.rules import legal_moves
from games.referee.verdict import trace_of
from tests.referee.playing import DEALT, START, WIN, sent, written
from tests.winning import FINISH_AT, LINE


def marks_of(events):
    return trace_of(DEALT, events).marks


def keys(actions):
    return {mark.key for mark in marks_of(sent(actions))}


def test_a_key_is_the_same_in_every_process_and_release():
    assert marks_of(sent(LINE))[20].key == -7179463959650050338


def test_a_win_has_about_a_hundred_keys_that_fit_a_signed_column():
    found = keys(LINE)
    assert 70 < len(found) < 130
    assert -(2**63) <= min(found) < 0 < max(found) < 2**63


@pytest.mark.parametrize("seed", range(3))
def test_other_empty_columns_and_swapped_moves_change_no_key(seed):
    moved = other_columns(START, WIN, Random(seed))
    disguised = swapped(START, moved, Random(seed), 0.3)
    assert WIN != moved != disguised
    assert keys(written(disguised)) == keys(LINE)


def test_undone_detours_change_no_key():
    events = events_of(START, WIN, Hand(2000, detours=0.2), Random(0))
    actions = [event.command for event in events if event.command]
    assert actions.count("undo") > 20
    assert keys(actions) == keys(LINE)


def test_a_line_that_is_undone_and_played_again_keeps_its_marks_and_their_times():
    part = LINE[:200]
    marks = marks_of(sent(part))
    assert marks_of(sent([*part, *["undo"] * 200, "resign"])) == marks
    assert marks_of(sent([*part, *["undo"] * 200, *part])) == marks


def test_coming_back_to_a_move_after_trying_another_redates_it():
    first, again, after_another = (
        trace_of(DEALT, sent(actions)).plays[0].seq
        for actions in (
            ["s"],
            ["s", "undo", "s"],
            ["s", "undo", legal_moves(START)[0], "undo", "s"],
        )
    )
    assert (first, again, after_another) == (1, 1, 5)


def test_a_run_moved_to_and_fro_for_the_longest_game_changes_no_key():
    at = 61
    to_and_fro = ["ab", "ba"] * ((MAX_EVENTS - len(LINE)) // 2)
    assert keys([*LINE[:at], *to_and_fro, *LINE[at:]]) == keys(LINE)


def test_finish_makes_no_choices():
    by_hand, finished = (marks_of(sent(each)) for each in (LINE, [*LINE[:FINISH_AT], "finish"]))
    assert [mark.key for mark in finished] == [mark.key for mark in by_hand]
    assert sum(mark.bits for mark in finished) < sum(mark.bits for mark in by_hand)


def test_the_first_part_of_a_game_weighs_the_same_however_it_goes_on():
    part = marks_of(sent(LINE[:150]))
    assert sum(mark.bits for mark in part) > 5
    assert marks_of(sent(LINE))[: len(part)] == part


@pytest.mark.parametrize("seed", range(8))
def test_choices_made_by_habit_weigh_next_to_nothing(seed):
    line = habitual_line(START, Random(0), some_habits(Random(seed), overlooks=0))
    assert sum(mark.bits for mark in marks_of(sent(written(line)))) < 10


@pytest.mark.parametrize("seed", range(8))
def test_a_player_who_keeps_to_any_order_is_never_early(seed):
    line = habitual_line(START, Random(0), some_habits(Random(seed), overlooks=0))
    assert {play.early for play in trace_of(DEALT, sent(written(line))).plays} == {None, False}


def test_a_trace_can_be_sent_between_processes():
    trace = trace_of(DEALT, sent(LINE))
    assert pickle.loads(pickle.dumps(trace)) == trace

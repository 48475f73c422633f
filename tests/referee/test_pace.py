"""Which paces are too fast."""

from random import Random

import pytest

from benchmarks.hands import Hand, events_of
from games.engine.cards import CARDS, RANK, make_deck
from games.engine.events import Dealt
from games.referee.verdict import Field, judge, trace_of
from tests.referee.playing import DEALT, START, WIN, sent
from tests.winning import FINISH_AT, LINE


def verdict(events, dealt=DEALT):
    return judge("game", trace_of(dealt, events), Field([], 0, lambda game: ()))


def evenly(count, total_ms, after_ms=0):
    return [after_ms + total_ms * (index + 1) // count for index in range(count)]


@pytest.mark.parametrize(
    ("total_ms", "reason", "near"),
    [
        (3_900, "too_fast", False),
        (74_999, "too_fast", False),
        (75_000, None, True),
        (120_000, None, False),
    ],
)
def test_no_win_takes_under_75_seconds(total_ms, reason, near):
    assert verdict(sent(LINE, evenly(len(LINE), total_ms)))[:2] == (reason, near)


@pytest.mark.parametrize("total_ms", [3_000, 40_000])
def test_resigning_short_of_the_win_does_not_excuse_a_script(total_ms):
    actions = [*LINE[:-14], "resign"]
    assert verdict(sent(actions, evenly(len(actions), total_ms))).reason == "too_fast"


def test_waiting_first_does_not_excuse_a_script():
    assert verdict(sent(LINE, evenly(len(LINE), 3_000, 80_000))).reason == "too_fast"


def test_waiting_before_the_last_move_does_not_excuse_a_script():
    assert verdict(sent(LINE, [*evenly(len(LINE) - 1, 3_000), 600_000])).reason == "too_fast"


def test_finish_is_not_too_fast():
    assert verdict(sent([*LINE[:FINISH_AT], "finish"], evenly(FINISH_AT + 1, 120_000))).clear


def test_hammering_the_stock_is_not_too_fast():
    assert verdict(sent([*["s"] * 64, "resign"], evenly(65, 2_000))).clear


def test_a_short_game_is_not_too_fast_at_any_pace():
    assert verdict(sent([*LINE[:30], "resign"], [0] * 31)).clear
    assert verdict(sent(["resign"], [0])).clear


def test_a_whole_ending_that_arrives_together_after_a_lost_link_is_not_too_fast():
    seen = max(at for at, action in enumerate(LINE) if action == "s") + 1
    assert len(LINE) - seen > 40
    times = [*evenly(seen, 120_000), *[200_000] * (len(LINE) - seen)]
    assert verdict(sent(LINE, times)).clear


def test_a_typist_with_quick_play_and_a_bad_link_is_not_too_fast():
    events = events_of(START, WIN, Hand(600, quick=True, outages=0.2), Random(0))
    assert verdict(events).clear


def test_safe_cards_that_go_home_behind_a_hammered_stock_are_not_too_fast():
    rising = sorted(CARDS * 2, key=RANK.get)
    dealt = Dealt(make_deck(rising[64:] + rising[:64]))
    events = sent(["s", "w^"] * 40, evenly(80, 4_000), dealt)
    assert verdict(events, dealt).clear

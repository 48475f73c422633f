"""What is written is read back the same, now and in every later version."""

import datetime
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine.cards import CARDS
from games.engine.deals import deck_of
from games.engine.events import MAX_EVENTS, Command, Dealt, Event
from games.engine.game import begin, decide, evolve, fold, time_out
from games.engine.record import Record, read_record, write_record
from games.engine.rules import legal_moves
from tests.winning import DEAL, LINE

FORMAT_1 = (Path(__file__).parents[1] / "fixtures" / "format-1.rfg").read_bytes()
RESIGNED = Record(deck_of("1"), (Event(1, "resign", 0, "resign"),))
seeded = settings(derandomize=True, deadline=None, database=None)

names = st.text(
    st.sampled_from("\"'“”‘’＂＼\\[]{};, \xa0>")
    | st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]),
    max_size=64,
).filter(str.strip)


@st.composite
def records(draw):
    deal = draw(st.none() | st.integers(1, 10**20).map(str))
    deck = deck_of(deal) if deal else tuple(draw(st.permutations(CARDS * 2)))
    dice = draw(st.randoms(use_true_random=True))
    state, events, now = begin(Dealt(deck)), [], 0
    for _ in range(draw(st.integers(0, 200))):
        now += dice.choice([0, 1, 999, dice.randrange(10**4), dice.randrange(10**10)])
        action = dice.choice(legal_moves(state.position) + ["undo"] * state.can_undo)
        events += decide(state, Command(state.seq, action), now)
        state = evolve(state, events[-1])
    if draw(st.booleans()):
        events += decide(state, Command(state.seq, "resign"), now)
    else:
        events += time_out(state._replace(dealt=Dealt(deck, limit_ms=now + 1)), now + 1)
    player, date = draw(st.none() | names), draw(st.none() | st.dates())
    return Record(deck, tuple(events), deal, player, date)


def reopened(record):
    return read_record(write_record(record).encode())


def test_a_format_1_record_opens_with_exactly_these_contents():
    record = read_record(FORMAT_1)
    moves = [
        "ai",
        "s",
        "we",
        "undo",
        "cb",
        "s",
        "s",
        "s",
        "s",
        "s",
        "bc2",
        "s",
        "ch2",
        "w^",
        "b^",
        "resign",
    ]
    times = [1204, 2950, 3410, 5002, 6877, 7000, 7000, 8031, 9100, 10500, 12345, 59999, 61020]
    times += [1234567, 3600000, 90061001]
    assert record == Record(
        deck=deck_of("1"),
        events=tuple(map(Event, range(1, 17), moves, times, moves)),
        deal="1",
        player='Zoë "Ace" [x]; {y} \\',
        date=datetime.date(2026, 12, 25),
    )
    assert record.result == "resigned"


def test_format_1_is_written_byte_for_byte():
    assert write_record(read_record(FORMAT_1)).encode() == FORMAT_1


@settings(seeded, max_examples=80)
@given(records())
def test_export_import_and_export_gives_the_same_deck_actions_and_times(record):
    again = reopened(record)
    assert again == record
    assert write_record(again) == write_record(record)


@settings(seeded, max_examples=200)
@given(names)
@example('x"] [Deal "2')
@example("x”] [Deal “2")
@example("  two  spaces  ")
@example("\\n\\")
@example("?")
@example("a\xa0b\\\u202fc")
@example("👩\u200d👩\u200d👧 ❤\ufe0f")
@example('"' * 64)
@example("\ue045\u200d" * 32)
def test_any_name_comes_back_the_same(name):
    assert reopened(replace(RESIGNED, player=name)).player == name


@pytest.mark.parametrize(
    ("name", "kept"), [("a\nb\x00c\u2028d\ud800e", "a b c d e"), ("x" * 65, "x" * 64), ("", None)]
)
def test_a_name_that_no_record_can_hold_still_gives_a_record_that_opens(name, kept):
    assert reopened(replace(RESIGNED, player=name)).player == kept


def test_a_won_game_comes_back_won():
    events = tuple(Event(n, move, 731 * n, move) for n, move in enumerate(LINE, 1))
    record = Record(deck_of(DEAL), events, DEAL)
    assert '[Result "won"]' in write_record(record)
    assert reopened(record) == record
    assert fold(Dealt(record.deck), events).status == "won"


def test_the_longest_game_fits_in_a_record_even_as_utf_16():
    actions = [*(["s", "undo"] * MAX_EVENTS)[: MAX_EVENTS - 1], "resign"]
    events = tuple(Event(n, each, 3 * 10**12 + n, each) for n, each in enumerate(actions, 1))
    record = replace(RESIGNED, events=events)
    assert read_record(write_record(record).encode("utf-16")) == record


def test_tags_with_no_value_are_left_out():
    assert [line.split()[0] for line in write_record(RESIGNED).splitlines() if line] == [
        *("[Game", "[Format", "[Deck", "[Result", "resign")
    ]

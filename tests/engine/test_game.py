import pytest

from games.engine.cards import parse_deck
from games.engine.deals import deck_of, parse_deal
from games.engine.errors import Conflict, Illegal, Malformed, Stale, TooLarge
from games.engine.events import MAX_EVENTS, Command, Dealt, Event
from games.engine.game import begin, decide, evolve
from games.engine.moves import MOVES
from games.engine.position import Column, Position
from games.engine.rules import finishing_moves, objection, safe_moves
from tests.support.games import after
from tests.winning import DEAL, FINISH_AT, LINE

PRACTICE = begin(Dealt(deck_of(DEAL)))
RANKED = begin(Dealt(deck_of(DEAL), limit_ms=60_000, undo_reveals=False))


def position(*runs, waste="", foundations=((0, 0),) * 4):
    columns = [Column((), tuple(run.split())) for run in runs]
    columns += [Column((), ())] * (10 - len(runs))
    return Position(tuple(columns), (), tuple(waste.split()), foundations)


def test_a_break_stays_counted_after_later_moves():
    state = evolve(evolve(PRACTICE, Event(1, "s", 400_000, "s")), Event(2, "s", 401_000, "s"))
    assert (state.elapsed_ms, state.away_ms) == (401_000, 400_000)


def test_the_last_card_home_wins():
    assert after(PRACTICE, *LINE[:-1]).status == "playing"
    assert after(PRACTICE, *LINE).status == "won"


def test_finish_is_one_event_a_move_and_the_first_records_the_command():
    state = after(PRACTICE, *LINE[:FINISH_AT])
    events = decide(state, Command(FINISH_AT, "finish"), 5)
    assert [event.action for event in events] == list(LINE[FINISH_AT:])
    assert [event.command for event in events] == ["finish"] + [None] * (len(events) - 1)

    won = after(state, "finish")
    assert decide(won, Command(FINISH_AT, "finish"), 9) == ()
    with pytest.raises(Stale):
        decide(won, Command(FINISH_AT + 1, events[1].action), 9)


def test_finish_is_refused_when_the_wastes_order_blocks_it():
    almost = ((13, 11), (13, 13), (13, 13), (13, 13))
    assert finishing_moves(position(waste="KC QC", foundations=almost)) == ["w^", "w^"]
    assert finishing_moves(position(waste="QC KC", foundations=almost)) is None
    with pytest.raises(Illegal, match="Finish needs"):
        after(PRACTICE, "finish")


def test_undo_stops_at_a_revealed_card_in_a_ranked_game():
    state, refused, allowed = RANKED, 0, 0
    for move in LINE[:80]:
        before, state = state.position, after(state, move)
        showed = move == "s" or state.position.hidden < before.hidden
        assert state.can_undo != showed
        if showed:
            refused += 1
            with pytest.raises(Illegal, match="showed a new card"):
                after(state, "undo")
        else:
            allowed += 1
            assert after(state, "undo").position == before
    assert min(refused, allowed) > 10


def test_checks_run_as_repeat_then_stale_then_conflict_then_illegal():
    ended = after(PRACTICE, "s", "resign")
    assert decide(ended, Command(0, "s"), 0) == decide(ended, Command(1, "resign"), 0) == ()
    for seq in (0, 3, -1):
        with pytest.raises(Stale):
            decide(ended, Command(seq, "ab13"), 0)
    with pytest.raises(Conflict):
        decide(ended, Command(2, "ab13"), 0)
    with pytest.raises(Illegal):
        decide(PRACTICE, Command(0, "ab13"), 0)


@pytest.mark.parametrize("action", ["S", "cd1", "cc", "s ", "", "ww", "^a", "timeout", "deal"])
def test_commands_use_the_exact_notation(action):
    with pytest.raises(Malformed):
        decide(PRACTICE, Command(7, action), 0)


def test_a_late_command_causes_a_time_out_dated_at_the_limit():
    assert decide(RANKED, Command(0, "s"), 59_999)[0].action == "s"
    assert decide(RANKED, Command(0, "s"), 99_000) == (Event(1, "timeout", 60_000, None),)
    assert decide(PRACTICE, Command(0, "s"), 10**12)[0].action == "s"


def test_the_clock_never_falls():
    assert after(after(PRACTICE, "s", now_ms=900), "s", now_ms=400).elapsed_ms == 900


def test_a_full_game_can_still_be_resigned():
    full = after(PRACTICE, *["s", "undo"] * (MAX_EVENTS // 2 - 1), "s")
    with pytest.raises(TooLarge):
        after(full, "s")
    assert after(full, "resign").seq == MAX_EVENTS


@pytest.mark.parametrize(
    ("card", "foundations", "safe"),
    [
        ("AC", ((1, 0), (0, 0), (0, 0), (0, 0)), True),
        ("2C", ((1, 1), (0, 0), (0, 0), (0, 0)), True),
        ("2C", ((1, 0), (0, 0), (0, 0), (0, 0)), False),
        ("5C", ((6, 4), (4, 4), (5, 4), (0, 0)), True),
        ("5C", ((6, 4), (4, 4), (9, 3), (9, 9)), False),
        ("5H", ((4, 4), (0, 0), (4, 4), (4, 4)), True),
    ],
)
def test_a_card_is_safe_when_nothing_could_need_it(card, foundations, safe):
    assert safe_moves(position(card, foundations=foundations)) == ["a^"] * safe


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("ab", "The 7♠ needs a red 8."),
        ("ba", "The K♥ can only move to an empty column."),
        ("wa", "The 10♦ needs a black jack."),
        ("a^", "The 7♠ needs a foundation that ends in the 6 of its suit."),
        ("ac2", "Column a has only 1 face-up card."),
        ("ca", "Column c is empty."),
        ("s", "The stock is empty, and there is no redeal."),
    ],
)
def test_a_refusal_says_why(move, why):
    assert objection(position("7S", "KH", waste="TD"), MOVES[move]) == why


@pytest.mark.parametrize(
    ("text", "deal"),
    [("#ms5", "5"), ("00017", "17"), ("MS032000", "ms32000"), (" #32000 ", "32000")],
)
def test_a_deal_has_one_spelling(text, deal):
    assert parse_deal(text) == deal


@pytest.mark.parametrize(
    "text", ["0", "", "-1", "1.0", "٣", "ms0", f"ms{2**33}", str(10**20 + 1), "9" * 5000]
)
def test_what_is_not_a_deal_number_is_refused(text):
    with pytest.raises(Malformed, match="not a deal number"):
        parse_deal(text)


def test_a_wrong_deck_is_told_what_is_wrong():
    deck = list(deck_of("1"))
    with pytest.raises(Malformed, match=f"has 103: 1 of {deck[0]}"):
        parse_deck(" ".join(deck[1:]))
    with pytest.raises(Malformed, match='"10H" is not a card'):
        parse_deck("10H")

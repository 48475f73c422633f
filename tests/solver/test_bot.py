"""The honest bot's moves and reasons."""

import json
from random import Random

import pytest

from games.engine.board import visible_board
from games.engine.cards import CARDS, SUIT, card_name
from games.engine.deals import deck_of
from games.engine.moves import MOVES
from games.engine.position import Column, Position, deal, play
from games.engine.rules import legal_moves
from games.solver.bot import Advice, advise
from tests.solver.games import LOST_BY_THE_BOT, bot_game, bot_positions, follow_advice


def _with_hidden_cards_shuffled(position, random):
    hidden = [*position.stock, *(card for down, _ in position.columns for card in down)]
    random.shuffle(hidden)
    columns = tuple(Column(tuple(hidden.pop() for _ in down), up) for down, up in position.columns)
    return position._replace(columns=columns, stock=tuple(hidden))


def test_positions_that_differ_only_in_hidden_cards_get_the_same_advice():
    random, differing = Random(1), 0
    for position, advice in bot_game("1") + bot_game(LOST_BY_THE_BOT):
        other = _with_hidden_cards_shuffled(position, random)
        differing += other != position
        assert advise(json.loads(json.dumps(visible_board(other)))) == advice
    assert differing > 200


def test_the_bot_wins_most_deals():
    assert sum(bot_positions(str(number))[-1].home == 104 for number in range(1, 11)) >= 6


@pytest.mark.parametrize("seed", range(12))
def test_advice_ends_without_repeating_a_position_after_any_play(seed):
    random, position = Random(seed), deal(deck_of(str(100 + seed)))
    for _ in range(25 * seed):
        if moves := legal_moves(position):
            position, _ = play(position, MOVES[random.choice(moves)])
    *_, (last, advice) = follow_advice(position)
    assert advice is None
    assert not last.stock
    assert not [move for move in legal_moves(last) if move.endswith("^")]


def test_a_reason_is_a_sentence_that_names_only_face_up_cards():
    for position, advice in bot_game("1")[:-1] + bot_game("2")[:-1]:
        face_up = {*position.waste, *(card for _, up in position.columns for card in up)}
        assert {card for card in CARDS if card_name(card) in advice.reason} <= face_up
        assert advice.reason[0].isupper()
        assert advice.reason.endswith(".")


def _advice(*runs, waste=""):
    """Advice where `#` is a face-down card, and columns not given hold a covered nine or jack."""
    runs += tuple(f"# {rank}{suit}" for rank in "9J" for suit in "CDHSC")[len(runs) :]
    columns = tuple(
        Column(("AS",) * run.count("#"), tuple(run.replace("#", "").split())) for run in runs
    )
    position = Position(columns, (), tuple(waste.split()), ((0, 0),) * 4)
    return advise(visible_board(position))


def test_a_safe_card_goes_home():
    assert _advice(waste="AH") == Advice(
        "w^", "Send the A♥ home: no card needs to lie on it any more."
    )


def test_a_face_down_card_is_uncovered():
    assert _advice("# 5H 4S", "# 6C") == Advice(
        "ab2", "Move the run from the 5♥ to uncover a face-down card."
    )


def test_a_run_is_split_to_free_a_card_for_its_foundation():
    columns = [Column(("AS",), run) for run in [("5H", "4S"), ("6S", "5D")] + [("KC",)] * 8]
    heights = tuple((4, 4) if suit == SUIT["5H"] else (1, 1) for suit in range(4))
    advice = advise(visible_board(Position(tuple(columns), (), (), heights)))
    assert advice == Advice("ab", "Split the run: moving the 4♠ frees the 5♥ for its foundation.")


def test_a_waste_card_is_played_to_let_a_run_move():
    assert _advice("# 5H", "# 7D", waste="6C") == Advice(
        "wb", "Play the 6♣ from the waste, so that the 5♥ can move onto it."
    )


def test_the_stock_is_turned_when_nothing_helps():
    assert _advice() == Advice("s", "Nothing on the table helps just now, so turn a card.")


def test_a_won_game_needs_no_advice():
    won = Position((Column((), ()),) * 10, (), (), ((13, 13),) * 4)
    assert advise(visible_board(won)) is None

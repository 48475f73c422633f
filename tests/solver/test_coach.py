import pickle
import re
from itertools import islice
from random import Random

import pytest

from benchmarks.simulated import casual_losses
from games.engine.board import visible_board
from games.engine.cards import card_name
from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.game import fold, states
from games.engine.moves import HOME, MOVES, STOCK, WASTE
from games.engine.position import deal, play
from games.engine.rules import legal_moves
from games.solver.chance import foreseen, percent
from games.solver.coach.choices import choices, shuffles
from games.solver.coach.inquiry import Inquiry
from games.solver.coach.reasons import explain
from games.solver.codes import CODE
from tests.solver.games import LOST_BY_THE_BOT, bot_game, bot_moves, bot_positions, buried_king


def game(deck, actions):
    return Dealt(deck), [Event(seq, action, 0, action) for seq, action in enumerate(actions, 1)]


def analyse(deck, actions):
    inquiry = Inquiry(*game(deck, actions), work=150_000)
    while not inquiry.done:
        inquiry = pickle.loads(pickle.dumps(inquiry.advanced()))
    return inquiry.analysis()


def reshuffled(deck, actions):
    """The deck with the cards that these moves never showed in another order."""
    places = fold(*game(deck, actions)).position
    unseen = [
        10 * row + at for at, (down, _) in enumerate(places.columns) for row in range(len(down))
    ]
    unseen += range(104 - len(places.stock), 104)
    moved = dict(zip(unseen, Random(1).sample(unseen, len(unseen)), strict=True))
    return tuple(deck[moved.get(place, place)] for place in range(104))


def test_games_that_differ_only_in_cards_never_shown_get_the_same_chances_and_mistakes():
    actions = buried_king()
    decks = deck_of("16"), reshuffled(deck_of("16"), actions)
    assert deal(decks[0]).stock != deal(decks[1]).stock
    assert deal(decks[0]).columns != deal(decks[1]).columns
    chances = [
        [percent(visible_board(state.position)) for state in states(*game(deck, actions))]
        for deck in decks
    ]
    assert chances[0] == chances[1]

    found, twin = (analyse(deck, actions) for deck in decks)
    assert found == twin
    (mistake,) = found.mistakes
    assert (mistake.seq, mistake.played, mistake.better, mistake.point) == (126, "s", ("wh",), 3)
    assert mistake.reason.startswith("Turning a card buried the K♠.")
    assert 10 <= mistake.cost <= 35
    assert found.sound == tuple(range(1, 126))


def test_a_move_that_the_model_accuses_and_rollouts_clear_is_not_named():
    board = visible_board(bot_positions("25")[182])
    assert percent(board) - foreseen(board, MOVES["s"]) > 10
    assert analyse(deck_of("25"), [*bot_moves("25", 182), "s", "resign"]).mistakes == ()


def test_a_mistake_that_was_undone_is_not_named_and_the_card_it_showed_stays_known():
    actions = [*buried_king()[:-1], "undo", "wh", "resign"]
    last = list(choices(*game(deck_of("16"), actions)))[-2:]
    assert [choice.seq for choice in last] == [125, 128]
    shown = CODE[bot_positions("16")[125].stock[-1]]
    tops = [{s.stock[-1] for s in islice(shuffles(c.position, Random(1)), 20)} for c in last]
    assert len(tops[0]) > 1
    assert tops[1] == {shown}


@pytest.mark.parametrize(("number", "last"), [("16", 100), (LOST_BY_THE_BOT, 0)])
def test_the_chance_is_certain_only_once_the_stock_is_out(number, last):
    found = [(position, percent(visible_board(position))) for position, _ in bot_game(number)]
    assert found[-1][1] == last
    assert all(0 < chance < 100 for position, chance in found if position.stock)


def test_every_better_line_is_legal_and_every_reason_speaks_of_cards_that_show():
    points = set()
    for dealt, events in islice(casual_losses("tests"), 12):
        real = [state.position for state in states(dealt, events)]
        for choice in choices(dealt, events):
            if not choice.advised:
                continue
            better, point, reason = explain(choice)
            points.add(point)
            position = start = real[choice.seq - 1]
            revealed = split = False
            for move in map(MOVES.get, better):
                assert not revealed
                assert any(MOVES[legal] == move for legal in legal_moves(position))
                if move.source < STOCK and move.target != HOME:
                    split |= move.cards < len(position.columns[move.source].up)
                position, step = play(position, move)
                revealed = step.revealed

            showing = {*start.waste, *(card for _, up in start.columns for card in up)}
            assert set(re.findall(r"\w+[♣♦♥♠]", reason)) <= set(map(card_name, showing))
            played = MOVES[choice.action]
            assert ("split a run" in reason) == split
            assert point != 4 or split
            assert point != 5 or not start.stock
            if "buried" in reason:
                assert played.source == STOCK
                assert f"buried the {card_name(start.waste[-1])}" in reason
            if "You spent" in reason:
                empty = [at for at, (_, up) in enumerate(start.columns) if not up]
                assert played.target in empty
                assert ("your only" in reason) == (len(empty) == 1)
                assert ("uncovered nothing" in reason) == (played.source == WASTE)
    assert points == {1, 2, 3, 4, 5}

import re
from collections import Counter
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
from games.messages.reasons import goal, worded
from games.solver import tasks
from games.solver.chance import foreseen, percent
from games.solver.coach.choices import choices
from games.solver.coach.reasons import explain
from games.solver.codes import CODE
from games.solver.core.trials import shuffle
from games.solver.findings import Unfinished
from games.solver.layout import layout_of
from tests.solver.games import (
    DEAL_16,
    LOST_BY_THE_BOT,
    bot_game,
    buried_king,
    example_bots_loss,
    positions,
)


def game(deck, actions):
    return Dealt(deck), [Event(seq, action, 0, action) for seq, action in enumerate(actions, 1)]


def analyse(deck, actions):
    found = tasks.analyse(game(deck, actions))
    while isinstance(found, Unfinished):
        assert 0 < found.progress < 100
        found = tasks.analyse(found)
    return found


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
    mistake = found.mistakes[0]
    assert (mistake.seq, mistake.played, mistake.better, mistake.point) == (126, "s", ("wh",), 3)
    assert worded(mistake.why).startswith("Turning a card buried the K♠.")
    assert 5 <= mistake.cost <= 35
    assert len(found.sound) > 115
    assert max(found.sound) == 125


def test_a_move_that_the_quick_plan_would_not_make_is_cleared_if_it_cost_nothing():
    actions = [*DEAL_16[:125], "resign"]
    doubted = {choice.seq for choice in choices(*game(deck_of("16"), actions)) if choice.advised}
    found = analyse(deck_of("16"), actions)
    assert len(doubted & set(found.sound)) > len(found.mistakes)
    assert {mistake.seq for mistake in found.mistakes} <= doubted - set(found.sound)


def test_luck_is_what_a_card_does_against_the_average_card():
    position = next(each for each in positions("16", DEAL_16) if len(each.stock) == 30)
    each_card = [
        percent(
            visible_board(play(position._replace(stock=(*position.stock[1:], card)), MOVES["s"])[0])
        )
        for card in (*position.stock, *(card for down, _ in position.columns for card in down))
    ]
    assert abs(foreseen(visible_board(position), MOVES["s"]) - sum(each_card) / len(each_card)) <= 1


@pytest.mark.parametrize("number", ["4", "11"])
def test_no_move_costs_more_than_the_chance_before_it_and_advice_is_a_goal_and_a_first_step(number):
    actions = example_bots_loss(number)
    passed, mistakes = positions(number, actions[:-1]), analyse(deck_of(number), actions).mistakes
    assert mistakes
    for mistake in mistakes:
        assert 0 < mistake.cost <= percent(visible_board(passed[mistake.seq - 1]))
        assert ("first step" in worded(mistake.why)) == (len(mistake.better) > 1)


def test_a_mistake_that_was_undone_is_not_named_and_the_card_it_showed_stays_known():
    actions = [*buried_king()[:-1], "undo", "wh", "resign"]
    last = list(choices(*game(deck_of("16"), actions)))[-2:]
    assert [choice.seq for choice in last] == [125, 128]
    shown = CODE[positions("16", DEAL_16)[125].stock[-1]]
    tops = [set(), set()]
    for choice, seen in zip(last, tops, strict=True):
        outline, known = layout_of(choice.position)
        cards = Counter(map(CODE.get, positions("16", DEAL_16)[min(choice.seq, 126) - 1].stock))
        for seed in range(20):
            shuffle(outline, known, deck := known.copy(), known.copy(), seed)
            seen.add(deck[64 - outline.stock])
            assert choice.position.hidden or Counter(deck[64 - outline.stock : 64]) == cards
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
            better, point, why = explain(choice)
            reason = f"{worded(why)} {goal(why)}"
            assert not re.search(r"\byour?\b", reason, re.IGNORECASE)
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
            assert ("split" in reason) == split
            assert point != 4 or split
            assert point != 5 or not start.stock
            if "buried" in reason:
                assert played.source == STOCK
                assert f"buried the {card_name(start.waste[-1])}" in reason
            if "empty column went" in reason:
                empty = [at for at, (_, up) in enumerate(start.columns) if not up]
                assert played.target in empty
                assert ("The only" in reason) == (len(empty) == 1)
                assert ("uncovered nothing" in reason) == (played.source == WASTE)
    assert points == {1, 2, 3, 4, 5}

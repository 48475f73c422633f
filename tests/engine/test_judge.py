"""The table's forecast, `play/judge.js`, agrees with the engine wherever real play leads."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.game import begin, evolve
from games.engine.moves import MOVES
from games.engine.rules import legal_moves, objection
from games.messages.frames import frame
from tests.solver.games import bot_game
from tests.support import needs
from tests.winning import DEAL, LINE

SCRIPT = Path(__file__).with_name("forecast.mjs")


def play(deal, line, dice):
    """The states of a game that follows a line, then wanders off at random."""
    state = begin(Dealt(deck_of(deal)))
    for seq in range(len(line) + 40):
        yield state
        if not (moves := line[seq : seq + 1] or legal_moves(state.position)):
            return
        state = after(state, dice.choice(moves))


def after(state, move):
    return evolve(state, Event(state.seq + 1, move, 0, move))


@pytest.fixture(scope="module")
def cases():
    """Each state, with what the table makes of it."""
    node = needs.program("Node", "install it (apt-get install nodejs)", "node")
    dice = random.Random(1)
    states = dice.sample(list(play(DEAL, LINE, dice)), 60)
    for deal in map(str, range(1, 7)):
        line = [advice.move for _, advice in bot_game(deal) if advice]
        states += dice.sample(list(play(deal, line[: dice.randrange(len(line))], dice)), 10)
    given = {
        "moves": list(MOVES),
        "positions": [{"frame": frame("id", each), "deck": each.dealt.deck} for each in states],
    }
    output = subprocess.check_output([node, SCRIPT], input=json.dumps(given).encode())
    return list(zip(states, json.loads(output), strict=True))


def test_every_move_is_allowed_or_refused_in_the_engines_words(cases):
    refusals = set()
    for state, table in cases:
        engine = {text: objection(state.position, move) or text for text, move in MOVES.items()}
        assert table["verdicts"] == engine
        refusals |= set(engine.values())
    kinds = ("stock is empty", "waste is empty", "a is empty", "face-up card.", "face-up cards")
    for kind in (*kinds, "needs a foundation", "needs a red", "needs a black", "an empty column"):
        assert any(kind in refusal for refusal in refusals), f"No position reached: {kind}"


def test_a_move_is_forecast_to_leave_the_engines_position(cases):
    for state, table in cases:
        assert sorted(table["after"]) == legal_moves(state.position)
        for move, forecast in table["after"].items():
            engine = json.loads(json.dumps(frame("id", after(state, move))))
            assert forecast == {"board": engine["board"], "progress": engine["progress"]}, move


def test_a_gesture_that_leaves_the_table_a_choice_makes_only_legal_moves(cases):
    for state, table in cases:
        assert set(table["chosen"]) == set(legal_moves(state.position)) - {"s"}

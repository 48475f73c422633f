"""Games for the solver's tests."""

from functools import cache

from games.engine.board import visible_board
from games.engine.deals import deck_of
from games.engine.events import MAX_EVENTS
from games.engine.moves import MOVES
from games.engine.position import deal, play
from games.engine.rules import legal_moves
from games.solver.bot import advise

LOST_BY_THE_BOT = "40000000000000000014"


def follow_advice(position):
    """Each position from this one on, with the advice on it, which is None on the last."""
    seen = set()
    for _ in range(MAX_EVENTS):
        assert position not in seen
        seen.add(position)
        advice = advise(visible_board(position))
        yield position, advice
        if advice is None:
            return
        assert advice.move in legal_moves(position)
        position, _ = play(position, MOVES[advice.move])
    raise AssertionError("The bot played on for ever")


@cache
def bot_game(number):
    return list(follow_advice(deal(deck_of(number))))


def bot_positions(number):
    return [position for position, _ in bot_game(number)]


def bot_moves(number, count):
    return [advice.move for _, advice in bot_game(number)[:count]]


def buried_king():
    """On deal 16, the bot's moves until the K♠ needs an empty column, and then a turn instead."""
    return [*bot_moves("16", 125), "s", "resign"]

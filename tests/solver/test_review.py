"""Reviews of games that were won, lost, resigned and taken back."""

import pickle

import pytest

from games.engine.deals import deck_of
from games.engine.events import MAX_EVENTS, Dealt, Event
from games.engine.game import fold
from games.solver.findings import Review
from games.solver.review import review
from games.solver.search import solve
from tests.solver.endgames import wins
from tests.solver.games import LOST_BY_THE_BOT, bot_game
from tests.winning import DEAL, LINE


def _game(number, actions):
    events = [Event(seq, action, 0, action) for seq, action in enumerate(actions, 1)]
    return Dealt(deck_of(number)), events


def _review(number, actions, seconds=60):
    dealt, events = _game(number, actions)
    found = review(dealt, events, seconds)
    if found.winnable_until is not None:
        assert wins(fold(dealt, events[: found.winnable_until]).position, found.winning_line)
    return found


@pytest.fixture(scope="module")
def lost():
    """The moves of a lost game, and the seq of the one that lost it."""
    moves = [advice.move for _, advice in bot_game(LOST_BY_THE_BOT)[:-1]]
    return moves, _review(LOST_BY_THE_BOT, moves).lost_from


def test_the_losing_move_is_named(lost):
    moves, fatal = lost
    found = _review(LOST_BY_THE_BOT, [*moves, "resign"])
    assert (found.winnable_until, found.lost_from) == (fatal - 1, fatal)
    assert solve(fold(*_game(LOST_BY_THE_BOT, moves[:fatal])).position, 60).verdict == "lost"
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_won_game_was_winnable_to_the_end():
    assert _review(DEAL, LINE) == Review(len(LINE), (), None)


@pytest.mark.parametrize("ending", ["resign", "timeout"])
@pytest.mark.parametrize("played", [0, 100])
def test_a_game_given_up_while_winnable_has_no_losing_move(ending, played):
    found = _review(DEAL, [*LINE[:played], ending])
    assert (found.winnable_until, found.lost_from) == (played, None)


def test_a_loss_that_was_taken_back_does_not_count(lost):
    moves, fatal = lost
    actions = moves + ["undo"] * (len(moves) - fatal + 1)
    found = _review(LOST_BY_THE_BOT, [*actions, "resign"])
    assert (found.winnable_until, found.lost_from) == (len(actions), None)


def test_of_two_losses_the_last_is_named(lost):
    moves, fatal = lost
    actions = moves + ["undo"] * (len(moves) - fatal + 1)
    found = _review(LOST_BY_THE_BOT, [*actions, *moves[fatal - 1 :], "resign"])
    assert (found.winnable_until, found.lost_from) == (len(actions), len(actions) + 1)


def test_undoing_too_little_leaves_the_losing_move_where_it_was(lost):
    moves, fatal = lost
    found = _review(LOST_BY_THE_BOT, moves + ["undo"] * (len(moves) - fatal) + ["resign"])
    assert (found.winnable_until, found.lost_from) == (fatal - 1, fatal)


def test_the_longest_game_is_reviewed(lost):
    moves, fatal = lost
    dithering = ["s", "undo"] * ((MAX_EVENTS - 1 - len(moves)) // 2)
    found = _review(LOST_BY_THE_BOT, [*dithering, *moves, "resign"])
    assert found.lost_from == found.winnable_until + 1 == len(dithering) + fatal


def test_with_no_time_nothing_is_claimed(lost):
    assert _review(LOST_BY_THE_BOT, [*lost[0][:-20], "resign"], 0) == Review(None, None, None)

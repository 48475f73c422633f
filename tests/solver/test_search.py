"""What `solve` answers, and the budgets that it keeps."""

import pickle

import pytest

from games.engine.deals import deck_of
from games.engine.moves import MOVES
from games.engine.position import deal, play
from games.engine.rules import finishing_moves
from games.solver.search import Solution, solve
from tests.solver.endgames import wins
from tests.solver.games import LOST_BY_THE_BOT, bot_positions
from tests.winning import DEAL, FINISH_AT, LINE

START = deal(deck_of(DEAL))


def _after(position, line):
    for move in line:
        position, _ = play(position, MOVES[move])
    return position


def test_the_known_line_wins_and_ends_with_what_finish_plays():
    assert wins(START, LINE)
    assert finishing_moves(_after(START, LINE[:FINISH_AT])) == LINE[FINISH_AT:]


@pytest.mark.parametrize("number", ["1", "2", "31999", "32000", "ms8589934591", str(10**20)])
def test_a_deal_is_won_by_a_short_line_that_the_engine_accepts(number):
    position = deal(deck_of(number))
    solution = solve(position, seconds=30)
    assert solution.verdict == "won"
    assert wins(position, solution.line)
    assert len(solution.line) <= 300


def test_a_game_is_solved_from_any_point_in_it():
    for played in range(0, len(LINE), 15):
        position = _after(START, LINE[:played])
        assert wins(position, solve(position, seconds=30).line)


def test_a_won_position_needs_no_moves():
    assert solve(_after(START, LINE)) == Solution("won", ())


def test_a_dead_end_is_lost():
    assert solve(bot_positions(LOST_BY_THE_BOT)[-1], seconds=30) == Solution("lost", ())


def test_burying_the_whole_stock_is_lost():
    assert solve(_after(START, ["s"] * 64), seconds=30) == Solution("lost", ())


def test_running_out_of_memory_is_unknown_and_not_lost():
    assert solve(START, seconds=30, max_outlines=50) == Solution("unknown", ())


def test_running_out_of_cpu_time_is_unknown_and_not_lost():
    assert solve(START, seconds=0) == Solution("unknown", ())


def test_a_position_that_no_deal_leads_to_is_refused():
    with pytest.raises(ValueError, match="No deal"):
        solve(START._replace(waste=("AS",)))


def test_a_solution_can_cross_to_another_process():
    solution = solve(START)
    assert pickle.loads(pickle.dumps(solution)) == solution

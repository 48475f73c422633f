"""What the server asks of its search workers.

Each function imports the compiled core when it runs, so the process that names it never does.
"""

import pickle
from collections.abc import Sequence
from math import inf

from games.engine.board import Board, visible_board
from games.engine.cards import Deck
from games.engine.events import Dealt, Event
from games.engine.moves import MOVES, Move
from games.engine.position import Position, deal, play
from games.solver.findings import Advice, Analysis, Review, Solution, Unfinished
from games.solver.grades import Band, GradedDeal


def advise(board: Board) -> Advice | None:
    from games.solver import bot

    return bot.advise(board)


def bot_line(deck: Deck) -> tuple[str, ...]:
    """The bot's moves from the deal, until it wins or has no more."""
    position, line = deal(deck), []
    while advice := advise(visible_board(position)):
        line.append(advice.move)
        position, _ = play(position, MOVES[advice.move])
    return tuple(line)


def percents(boards: list[Board]) -> list[int]:
    from games.solver import chance

    return [chance.percent(board) for board in boards]


def foreseen(moves: list[tuple[Board, Move]]) -> list[int]:
    from games.solver import chance

    return [chance.foreseen(board, move) for board, move in moves]


def solve(position: Position, seconds: float, max_outlines: float = inf) -> Solution:
    from games.solver import search

    return search.solve(position, seconds, max_outlines)


def find_deal(target: Band | None, seconds: float) -> GradedDeal:
    from games.solver import difficulty

    return difficulty.find_deal(target, seconds)


def review(dealt: Dealt, events: Sequence[Event]) -> Review:
    from games.solver import review

    return review.review(dealt, events)


def analyse(game: tuple[Dealt, Sequence[Event]] | Unfinished) -> Analysis | Unfinished:
    """One slice of the coach's work."""
    from games.solver.coach.inquiry import Inquiry

    inquiry = pickle.loads(game.inquiry) if isinstance(game, Unfinished) else Inquiry(*game)
    inquiry.advance()
    return (
        inquiry.analysis() if inquiry.done else Unfinished(inquiry.progress, pickle.dumps(inquiry))
    )

"""The win chance along a game. Only visible boards go to the worker that judges them."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from games.engine.board import Board, visible_board
from games.engine.errors import Forbidden
from games.engine.game import states as states_of
from games.engine.moves import MOVES, Move
from games.engine.position import Position
from games.messages.games import Chance, Chances
from games.models import Game
from games.runtime import limits, workers
from games.services import veil
from games.services.play import watch
from games.services.visitors import Visitor
from games.solver import tasks

T = TypeVar("T")
S = TypeVar("S")

# The worker also gives hints and the bot's moves, so it gets some 20 ms of work at a time.
_BOARDS_AT_A_TIME, _REVEALS_AT_A_TIME = 128, 8
# Luck takes a judgement of every card that might have turned up. Counted in replayed events.
_LUCK_COST = 20


def require_allowed(game: Game, viewer: veil.Viewer) -> None:
    if game.player_id != viewer:
        veil.require_lifted(game.race, viewer)
    elif game.ranked and game.status == Game.Status.PLAYING:
        raise Forbidden("A ranked game shows its player no win chance until it has ended.")


def of_game(visitor: Visitor, game: Game, since: int = -1, *, luck: bool = False) -> Chances:
    """For a visitor who has passed `require_allowed`."""
    # A state holds its whole history, so only what is needed of each is kept.
    positions: dict[int, Position] = {}
    reveals: dict[int, tuple[Position, Move]] = {}
    before = None
    for state in states_of(*watch.history(visitor, game)):
        if state.seq > since:
            positions[state.seq] = state.position
            if luck and before and state.action in MOVES and state.steps[-1].revealed:
                reveals[state.seq] = before, state.steps[-1].move
        before = state.position
    visitor.spend_shared(limits.REPLAYS, _LUCK_COST * len(set(reveals.values())))

    percents = _judge(positions, visible_board, tasks.percents, _BOARDS_AT_A_TIME)
    if not luck:
        return {"chances": [Chance(seq=seq, percent=percent) for seq, percent in percents.items()]}
    foreseen = _judge(
        reveals, lambda it: (visible_board(it[0]), it[1]), tasks.foreseen, _REVEALS_AT_A_TIME
    )
    found = [
        Chance(seq=seq, percent=percent, luck=percent - foreseen.get(seq, percent))
        for seq, percent in percents.items()
    ]
    return {"chances": found}


async def of_boards(boards: list[Board]) -> list[int]:
    return await asyncio.wrap_future(workers.MOVES.submit(tasks.percents, boards))


def _judge(
    cases: dict[int, T],
    seen: Callable[[T], S],
    work: Callable[[list[S]], list[int]],
    at_a_time: int,
) -> dict[int, int]:
    """The worker's answer for each `seq`, asking once however often undo repeats a case."""
    distinct = list(dict.fromkeys(cases.values()))
    answers: list[int] = []
    for start in range(0, len(distinct), at_a_time):
        batch = [seen(case) for case in distinct[start : start + at_a_time]]
        answers += workers.MOVES.run(work, batch)
    known = dict(zip(distinct, answers, strict=True))
    return {seq: known[case] for seq, case in cases.items()}

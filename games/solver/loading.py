"""Importing this compiles the core, or loads it from its cache, for search workers to share."""

import gc
from math import inf

from filelock import FileLock

from games.engine.board import visible_board
from games.engine.deals import deck_of
from games.engine.position import deal
from games.solver import bot, cache, chance, difficulty, planning, review  # noqa: F401
from games.solver.coach import inquiry  # noqa: F401
from games.solver.core import rollouts
from games.solver.layout import TURN, layout_of
from games.solver.model import bench
from games.solver.search import Searcher
from games.solver.trials import Sample


def _call_everything() -> None:
    position = deal(deck_of("1"))
    layout, searcher = layout_of(position), Searcher(len(position.columns), most_lost=4)
    searcher.sweep(layout, 1)
    searcher.prove(layout, inf, 1)
    searcher.is_buried(layout)
    bot.advise(visible_board(position))
    chance.percent(visible_board(position))
    difficulty.wins_play(position, 0)
    rollouts.ending(bench().scratch, *layout)
    Sample(layout.as_seen(), [TURN], [TURN], 1).extend(1)


if cache.is_filled():
    _call_everything()
else:
    # Of several processes, one compiles, and the others load what it leaves.
    with FileLock(cache.folder() / "lock"):
        _call_everything()
        cache.note_filled()
# A collection in a fork would write to, and so copy, every page of these.
gc.freeze()

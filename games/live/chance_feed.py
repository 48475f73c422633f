"""The win chance of watched positions, each worked out once for all who ask, and off the loop."""

import asyncio
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from itertools import islice

from cachetools import FIFOCache, LRUCache

from games.engine.board import Board
from games.engine.errors import RateLimited
from games.live.throttle import Throttle
from games.services.study import chances

# `finish` brings up to 104 positions at once.
_AT_A_TIME, _REMEMBERED = 128, 2048

_known = LRUCache[tuple[str, int], asyncio.Future[int]](_REMEMBERED)
# Past its size, the oldest get no chance.
_waiting = FIFOCache[asyncio.Future[int], Board](_REMEMBERED)


def chance_of(game_id: str, seq: int, board: Board) -> asyncio.Future[int]:
    if (game_id, seq) not in _known:
        _known[game_id, seq] = chance = asyncio.get_running_loop().create_future()
        _waiting[chance] = board
        _worker.nudge()
    return _known[game_id, seq]


async def _work_out() -> None:
    if batch := dict(islice(_waiting.items(), _AT_A_TIME)):
        # The worker may be full or have died, and these games may never move again.
        with suppress(RateLimited, BrokenExecutor):
            percents = await chances.of_boards(list(batch.values()))
            for chance, percent in zip(batch, percents, strict=True):
                _waiting.pop(chance, None)
                chance.set_result(percent)
        _worker.nudge()


_worker = Throttle(_work_out, rest=0.05)

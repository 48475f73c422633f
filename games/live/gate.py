"""Letting sockets in a few at a time, so that a crowd cannot bury the queries of those inside."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Gate:
    """Those who go `first` are let in before any other who is waiting."""

    def __init__(self, width: int) -> None:
        self._free = width
        self._queues = (deque[asyncio.Future[None]](), deque[asyncio.Future[None]]())

    @asynccontextmanager
    async def passed(self, *, first: bool) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._queues[not first].append(turn)
        self._let_in()
        try:
            await turn
            yield
        finally:
            self._free += not turn.cancelled()
            self._let_in()

    def _let_in(self) -> None:
        while self._free and (queue := self._queues[0] or self._queues[1]):
            if not (turn := queue.popleft()).cancelled():
                self._free -= 1
                turn.set_result(None)

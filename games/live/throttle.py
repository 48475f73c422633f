"""Running a refresh on demand, but only so often."""

import asyncio
from collections.abc import Awaitable, Callable

from games.runtime.chores import attempt


class Throttle:
    """However often it is nudged, the work runs once at a time, and once after the last nudge."""

    def __init__(self, work: Callable[[], Awaitable[None]], rest: float) -> None:
        self._work, self._rest = work, rest
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def nudge(self) -> None:
        self._wanted = True
        if self._task is None:
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._wanted:
            self._wanted = False
            await attempt(self._work)
            await asyncio.sleep(self._rest)
        self._task = None

"""What runs beside the requests: the hub and the scheduler."""

import asyncio
from functools import cache

from games.live.hub import hub
from games.services.jobs import schedule


@cache
def start() -> asyncio.Task[None]:
    """Call it on the event loop. Later calls do nothing."""
    hub()
    return asyncio.create_task(schedule.run())


def stop() -> None:
    start().cancel()
    hub().stop()

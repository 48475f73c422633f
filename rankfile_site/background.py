"""What runs beside the requests: the hub and the scheduler."""

import asyncio
from functools import cache

from games import clock
from games.db import pool
from games.live.hub import hub
from games.services.jobs import schedule
from games.store.outages import pulse


@cache
def start() -> asyncio.Task[None]:
    """Call it on the event loop. Later calls do nothing."""
    clock.steady()
    pool.set_deadline()
    pulse.start()
    hub()
    return asyncio.create_task(schedule.run())


def stop() -> None:
    start().cancel()
    hub().stop()

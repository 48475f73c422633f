"""Running background work so that one failure does not end it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from games.engine.errors import Refusal

logger = logging.getLogger(__name__)


async def every(seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
    while True:
        await attempt(chore)
        await asyncio.sleep(seconds)


async def attempt(chore: Callable[[], Awaitable[object]]) -> None:
    """A chore that fails is tried again on its next turn, so nothing may escape from one."""
    try:
        await chore()
    except Refusal as refusal:
        logger.debug("A chore was put off: %s", refusal)
    except Exception:
        logger.exception("A chore failed")

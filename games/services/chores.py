"""What the server does unasked. Every process does all of it, and each result is stored once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from django.contrib.sessions.backends.db import SessionStore

from games.engine.errors import Refusal
from games.services import dailies, house_bot, play, races
from games.store.connections import in_thread

logger = logging.getLogger(__name__)


async def run() -> None:
    async with asyncio.TaskGroup() as chores:
        bots: dict[str, asyncio.Task[None]] = {}

        async def drive_bots() -> None:
            await in_thread(house_bot.enter_daily)
            for game_id in await in_thread(house_bot.running):
                if game_id not in bots:
                    game = chores.create_task(attempt(partial(house_bot.play_out, game_id)))
                    game.add_done_callback(lambda done: bots.pop(done.get_name()))
                    game.set_name(game_id)
                    bots[game_id] = game

        chores.create_task(every(1, play.time_out_overdue))
        chores.create_task(every(1, partial(in_thread, races.settle_all)))
        chores.create_task(every(1, partial(in_thread, dailies.prepare)))
        chores.create_task(every(1, drive_bots))
        chores.create_task(every(86400, partial(in_thread, SessionStore.clear_expired)))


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

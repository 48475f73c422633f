"""What the server does unasked. Every process does all of it, and each result is stored once."""

import asyncio
from functools import partial

from games.db.connections import in_thread
from games.runtime import workers
from games.runtime.chores import attempt, every
from games.services.jobs import house_bot, pruning, refereeing, restocking, studying, weekly
from games.services.races import dailies, lifecycle, timeouts
from games.store.games import writer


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

        chores.create_task(attempt(partial(asyncio.to_thread, workers.compile_if_needed)))
        chores.create_task(every(0.25, writer.keep_pulse))
        chores.create_task(every(1, partial(in_thread, timeouts.store_overdue)))
        chores.create_task(every(1, partial(in_thread, lifecycle.settle_all)))
        chores.create_task(every(1, partial(in_thread, dailies.prepare)))
        chores.create_task(every(1, partial(in_thread, weekly.step)))
        chores.create_task(every(1, drive_bots))
        chores.create_task(every(1, partial(in_thread, refereeing.step)))
        chores.create_task(every(1, partial(in_thread, restocking.step)))
        chores.create_task(every(1, partial(in_thread, studying.step)))
        chores.create_task(every(86400, partial(in_thread, pruning.sessions)))

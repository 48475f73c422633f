"""`rankfile bot` plays on a server through its public API."""

import asyncio
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import client, runner
from games.engine.deals import parse_deal
from games.engine.errors import Malformed
from games.management import programs
from games.management.numbers import number


class Command(BaseCommand):
    help = (
        "Play on a server through its public API, seeing only the face-up cards. "
        "Give a program as to `rankfile arena`, or the house bot's moves are played."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        runner.add_arguments(parser)
        add = parser.add_argument
        add("--players", metavar="N", default="1", help="bots that play at once (default: 1)")
        add("--games", metavar="N", default="1", help="games that each plays (default: 1)")
        add("--pace", metavar="SECONDS", default="1", help="mean time for a move (default: 1)")
        add("--flat-out", dest="pace", action="store_const", const="0", help="the same as --pace 0")
        programs.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        players = number("--players", options["players"], int, 1, 1000)
        games = number("--games", options["games"], int, 1, 1_000_000)
        play = partial(client.play, pace=number("--pace", options["pace"], float, 0, 600))
        try:
            if options["deal"] is not None:
                options["deal"] = parse_deal(str(options["deal"]))
            orders = runner.read_orders(options, games, programs.seconds(options))
            if orders.token and players > 1:
                raise CommandError("A token is one player. Leave out --players.")
            if orders.command:
                runner.stop_on_signals()
            bot = runner.Bot(orders, play, self._say, partial(self.stderr.write, style_func=str))
            asyncio.run(_play_all(bot, players))
        except (Malformed, runner.ClientError) as error:
            raise CommandError(" ".join(str(error).split())) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Unfinished games stay open.", returncode=130) from None

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


async def _play_all(bot: runner.Bot, players: int) -> None:
    """A player that fails leaves the others to finish their games."""
    names = [f"{bot.orders.name or 'Bot'} {index + 1}" for index in range(players)]
    if bot.orders.name and players == 1:
        names = [bot.orders.name]
    # A thread for each to wait on its program, so that none waits for another's.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(players + 1))
    for outcome in await asyncio.gather(*map(bot.run, names), return_exceptions=True):
        if outcome is not None:
            raise outcome

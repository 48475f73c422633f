"""`rankfile bot` plays on a server through its public API."""

import asyncio
import os
import re
import signal
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.core.management.base import BaseCommand, CommandError

from games import client
from games.arena.program import CannotStart, Fault, Program
from games.engine.cards import DECK_SIZE
from games.engine.deals import parse_deal
from games.engine.errors import Malformed, quoted
from games.management import programs
from games.management.numbers import number


@dataclass(frozen=True)
class Orders:
    url: str
    players: int
    games: int
    pace: float
    race: bool
    deal: str | None
    listed: bool
    name: str | None
    token: str | None
    command: list[str]
    seconds: float


class Command(BaseCommand):
    help = (
        "Play on a server through its public API, seeing only the face-up cards. "
        "Give a program as to `rankfile arena`, or the house bot's moves are played."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--url", required=True, help="the server, as in http://127.0.0.1:8000")
        add("--players", metavar="N", default="1", help="bots that play at once (default: 1)")
        add("--games", metavar="N", default="1", help="games that each plays (default: 1)")
        add("--pace", metavar="SECONDS", default="1", help="mean time for a move (default: 1)")
        add("--flat-out", dest="pace", action="store_const", const="0", help="the same as --pace 0")
        add("--race", action="store_true", help="play today's race instead of practice")
        add("--deal", metavar="N", help="practise on this deal instead of random ones")
        add("--unlisted", action="store_true", help="keep practice games out of public lists")
        add("--name", help="sign up under this name, and print the token")
        add("--token", help="play as this token's player (default: RANKFILE_TOKEN)")
        programs.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            orders = _orders(options)
            if orders.command:
                # The program is in a session of its own, so nothing else would end it.
                for each in (signal.SIGTERM, signal.SIGHUP):
                    signal.signal(each, lambda *_: signal.raise_signal(signal.SIGINT))
            asyncio.run(self._play_all(orders))
        except (Malformed, CannotStart, client.ClientError) as error:
            raise CommandError(" ".join(str(error).split())) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Unfinished games stay open.", returncode=130) from None

    async def _play_all(self, orders: Orders) -> None:
        """A bot that fails leaves the others to finish their games."""
        names = [f"{orders.name or 'Bot'} {index + 1}" for index in range(orders.players)]
        if orders.name and orders.players == 1:
            names = [orders.name]
        # A thread for each bot to wait on its program, so that none waits for another's.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(orders.players + 1))
        bots = [self._run(name, orders) for name in names]
        for outcome in await asyncio.gather(*bots, return_exceptions=True):
            if outcome is not None:
                raise outcome

    async def _run(self, name: str, orders: Orders) -> None:
        if not orders.command:
            return await self._play_as(name, orders, None)
        program = Program(orders.command, orders.seconds)
        try:
            # Started first, so that a mistyped command does not cost the day's ranked game.
            program.start()
            await self._play_as(name, orders, program)
            await asyncio.to_thread(program.close)
        finally:
            program.kill()

    async def _log_in(self, name: str, orders: Orders) -> tuple[str, client.Session]:
        session = client.Session(orders.url, orders.token)
        if orders.token:
            player = await client.own_player(session)
            if orders.race and not player["bot"]:
                raise CommandError(
                    "That token is a person's, and a bot may not race for one. "
                    "Give --name instead, to make a bot."
                )
            return player["name"], session
        session = await client.sign_up(session, name)
        if orders.name or orders.command:
            self.stderr.write(f"To play as {name} again, give --token {session.token}", str)
        return name, session

    async def _play_as(self, name: str, orders: Orders, program: Program | None) -> None:
        name, session = await self._log_in(name, orders)

        async def answer(asked: Program, frame: client.Message) -> str:
            try:
                return await asyncio.to_thread(asked.answer, frame)
            except Fault as fault:
                self._say(f"{name} resigns: at frame {frame['seq']}, the program {fault}")
                return "resign"

        for _ in range(orders.games):
            if orders.race:
                game = await client.start_daily(session)
            else:
                game = await client.start_practice(session, orders.deal, listed=orders.listed)
            page = f"{orders.url}/games/{game['id']}"
            self._say(f"{name} is playing {page}")
            frame = await client.play(
                session, game, orders.pace, partial(answer, program) if program else None
            )
            if program:
                await asyncio.to_thread(program.finish, frame)
            result, home = frame["status"].replace("_", " "), frame["progress"]["home"]
            self._say(f"{name} {result} with {home} of {DECK_SIZE} cards home: {page}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _orders(options: dict[str, Any]) -> Orders:
    deal = options["deal"]
    if options["race"] and deal is not None:
        raise CommandError("A race has its own deal. Give --race or --deal, not both.")
    if options["race"] and options["unlisted"]:
        raise CommandError("A race's games are public. Give --race or --unlisted, not both.")
    players = number("--players", options["players"], int, 1, 1000)
    token = options["token"] or (None if options["name"] else os.environ.get("RANKFILE_TOKEN"))
    if token and (options["name"] or players > 1):
        raise CommandError("A token is one player, who has a name. Leave out --name and --players.")
    if token and not re.fullmatch(r"[!-~]+", token):
        raise CommandError("That is not a token. Copy all of it, from rf_ on, and nothing else.")
    return Orders(
        url=_address(options["url"]),
        players=players,
        games=number("--games", options["games"], int, 1, 1_000_000),
        pace=number("--pace", options["pace"], float, 0, 600),
        race=options["race"],
        deal=None if deal is None else parse_deal(str(deal)),
        listed=not options["unlisted"],
        name=options["name"],
        token=token or None,
        command=options["command"],
        seconds=programs.seconds(options),
    )


def _address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna")
        plain = not (parts.query or parts.fragment or parts.username) and parts.path.isascii()
        if parts.scheme in ("http", "https") and host and parts.port != 0 and plain:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise CommandError(
        f"{quoted(url)} is not a server's address. Write it as http://127.0.0.1:8000."
    )

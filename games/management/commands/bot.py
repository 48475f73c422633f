"""`rankfile bot` plays on a server through its public API."""

import asyncio
from argparse import ArgumentParser
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.core.management.base import BaseCommand, CommandError

from games import client
from games.engine.cards import DECK_SIZE
from games.engine.deals import parse_deal
from games.engine.errors import Malformed, quoted
from games.management.numbers import number


@dataclass(frozen=True)
class Orders:
    url: str
    players: int
    games: int
    pace: float
    race: bool
    deal: str | None


class Command(BaseCommand):
    help = "Play on a server through its public API, seeing only the face-up cards."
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

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            asyncio.run(self._play_all(_orders(options)))
        except (Malformed, client.ClientError) as error:
            raise CommandError(" ".join(str(error).split())) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Unfinished games stay open.", returncode=130) from None

    async def _play_all(self, orders: Orders) -> None:
        """A bot that fails leaves the others to finish their games."""
        bots = [self._play_as(f"Bot {index + 1}", orders) for index in range(orders.players)]
        for outcome in await asyncio.gather(*bots, return_exceptions=True):
            if outcome is not None:
                raise outcome

    async def _play_as(self, name: str, orders: Orders) -> None:
        session = await client.sign_up(client.Session(orders.url), name)
        for _ in range(orders.games):
            if orders.race:
                game = await client.start_daily(session)
            else:
                game = await client.start_practice(session, orders.deal)
            page = f"{orders.url}/games/{game['id']}"
            self._say(f"{name} is playing {page}")
            frame = await client.play(session, game, orders.pace)
            result, home = frame["status"].replace("_", " "), frame["progress"]["home"]
            self._say(f"{name} {result} with {home} of {DECK_SIZE} cards home: {page}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _orders(options: dict[str, Any]) -> Orders:
    deal = options["deal"]
    if options["race"] and deal is not None:
        raise CommandError("A race has its own deal. Give --race or --deal, not both.")
    return Orders(
        url=_address(options["url"]),
        players=number("--players", options["players"], int, 1, 1000),
        games=number("--games", options["games"], int, 1, 1_000_000),
        pace=number("--pace", options["pace"], float, 0, 600),
        race=options["race"],
        deal=None if deal is None else parse_deal(str(deal)),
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

"""What a browser sends from the pages that crowds meet on. `tests/browser` holds them to it."""

import asyncio
import gzip
import itertools
import json
import random
import re
import secrets
import time
from datetime import datetime
from http.client import parse_headers
from http.cookies import SimpleCookie
from io import BytesIO
from typing import Any

from benchmarks import race as steady
from benchmarks import sockets
from benchmarks.newcomers import READY_TABLE

BOARDS = 6
_REPLAY_DATA = re.compile(r'id="replay-data"[^>]*>(.*?)</script>')
_ANSWER_SECONDS = 10

_numbers = itertools.count(1)


def waiting_room_socket(race: str) -> str:
    return f"/ws/v1/races/{race}/top/100"


def odds_request(race: str) -> str:
    return f"/api/v1/races/{race}/odds/history"


def board_requests(game: str) -> list[str]:
    return [f"/api/v1/games/{game}/frames", f"/api/v1/games/{game}/chances?luck=true&since=-1"]


class Browser:
    """A visitor with an address of their own, whose browser has the site's static files."""

    def __init__(self, port: int) -> None:
        self.port, self.address = port, "10.{}.{}.{}".format(*next(_numbers).to_bytes(3))
        self.links: list[sockets.Link] = []
        self._jar = SimpleCookie({"csrftoken": secrets.token_hex(16)})
        self._table_is_ready = False

    async def ask(self, method: str, path: str, body: object = None) -> str:
        """Tries again when told to."""
        content = b"" if body is None else json.dumps(body).encode()
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Connection": "close",
            "Accept-Encoding": "gzip",
            "Content-Length": len(content),
            "Cookie": self._cookies(),
            "X-CSRFToken": self._jar["csrftoken"].value,
            "X-Forwarded-For": self.address,
        }
        lines = [f"{method} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", ""]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write("\r\n".join(lines).encode() + content)
            reply = BytesIO(await reader.read())
        finally:
            writer.close()
        if not reply.getvalue():
            raise ConnectionError
        status, head, data = int(reply.readline().split()[1]), parse_headers(reply), reply.read()
        for cookie in head.get_all("Set-Cookie", []):
            self._jar.load(cookie)
        if status == 503 and method == "GET":
            await asyncio.sleep(int(head.get("Retry-After", 3)) * (1 + random.random()))
            return await self.ask(method, path)
        if status >= 400 and method != "HEAD":
            raise RuntimeError(f"{path}: {status} {data[:200]!r}")
        return (gzip.decompress(data) if data and head["Content-Encoding"] else data).decode()

    async def post(self, path: str, **fields: object) -> Any:
        return json.loads(await self.ask("POST", f"/api/v1{path}", fields))

    async def socket(self, path: str, prefix: bytes = b"{", *, eager: bool = True) -> sockets.Link:
        """Tries until it is greeted, as `js/net/socket.js` does."""
        for failures in itertools.count():
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    if failures >= 2:
                        await self.ask("HEAD", "/static/js/net/socket.js")
                    link = await sockets.connect(
                        self.port, path, cookie=self._cookies(), address=self.address, prefix=prefix
                    )
            except OSError:
                longest = min(1 if eager else 5, 0.3 * 2 ** min(failures, 5))
                await asyncio.sleep(longest * random.uniform(0.5, 1))
            else:
                break
        self.links.append(link)
        return link

    def leave(self) -> None:
        sockets.close(self.links)
        self.links = []

    async def open(self, path: str) -> str:
        """A page, and the table that it fetches ahead, which an earlier release does not."""
        self.leave()
        page = await self.ask("GET", path)
        if ready := READY_TABLE.search(page):
            self._table_is_ready = bool(await self.ask("GET", ready[1]))
        return page

    async def sit(self, race: str, game: str, *, in_crowd: bool = False) -> float:
        """Go to a ranked table. Gives the time at which a move could be sent."""
        self.leave()
        if not self._table_is_ready:
            await self.ask("GET", f"/games/{game}")
        pause = random.uniform(2, 4) if in_crowd and self._table_is_ready else 0
        return await self.link_table(race, game, pause)

    async def link_table(self, race: str, game: str, pause: float = 0) -> float:
        """The ghosts' socket opens after the pause."""
        own, beside = steady.table_sockets(race, game)

        async def follow_ghosts() -> None:
            await asyncio.sleep(pause)
            await self.socket(beside)

        ghosts = asyncio.create_task(follow_ghosts())
        await self.socket(own, b'{"type":"frame"')
        can_move = time.time()
        await ghosts
        return can_move

    async def press_start(self, race: str) -> tuple[float, float]:
        """When the clock started, and when a move could be sent."""
        await self.post("/session")
        game = await self.post(f"/races/{race}/games")
        return _instant(game["started_at"]), await self.sit(race, game["id"])

    async def enter(self, race: str) -> None:
        await self.post("/session")
        await self.post(f"/races/{race}/join")
        await self.open(f"/races/{race}")
        await self.socket(waiting_room_socket(race), eager=False)

    async def await_deal(self, race: str) -> tuple[float, bool]:
        """The clock when a move could be sent, and whether the start was put off."""
        link, heard, states = self.links[0], dict[str, Any](), ["waiting"]
        renewals: list[asyncio.Task[str]] = []

        def note() -> None:
            message = json.loads(link.last)
            heard[message["type"]] = message
            if message["type"] == "standings" and message["state"] != states[-1]:
                states.append(message["state"])
                if not self._table_is_ready:
                    renewals.append(asyncio.create_task(self.ask("GET", f"/races/{race}")))

        def dealt() -> str | None:
            you = heard.get("own", {}).get("you")
            return you["game"] if you and states[-1] == "open" else None

        link.on_message = note
        await link.until(dealt)
        can_move = await self.sit(race, dealt() or "", in_crowd=True)
        await asyncio.gather(*renewals)
        return can_move - _instant(heard["standings"]["starts_at"]), "waiting" in states[1:]

    async def watch_replay(self, race: str) -> None:
        async def board(game: str) -> None:
            for path in board_requests(game):
                await self.ask("GET", path)

        page = await self.open(f"/races/{race}/replay")
        data = json.loads(_REPLAY_DATA.findall(page)[0])
        boards = [board(track["game"]) for track in data["tracks"][:BOARDS]]
        odds = [self.ask("GET", odds_request(race))] if data.get("has_odds") else []
        await asyncio.gather(*boards, *odds)

    def _cookies(self) -> str:
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self._jar.items())


def _instant(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()

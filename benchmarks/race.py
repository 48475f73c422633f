"""The daily race under what its pages really send. `tests/browser` holds the table to this load."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import psutil

from benchmarks import newcomers, servers, sockets
from tests.support.services import Postgres, Redis
from tests.winning import LINE

SIZES = (500, 2000)
SECONDS_A_MOVE = 2
PHASE_SECONDS = 30
NEWCOMERS = 100
# Opening thousands of sockets at once sets off a collection of the whole heap.
SETTLING_SECONDS = 3
# Every tenth player notes how long a card that they sent home takes to show in their own row.
PROBES = 10

PING = b'{"type":"ping"}'
PING_AFTER_SECONDS = 10


def table_sockets(race: str, game: str) -> list[str]:
    return [f"/ws/v1/games/{game}", f"/ws/v1/races/{race}/beside/{game}"]


def home_sockets(race: str) -> list[str]:
    return [f"/ws/v1/races/{race}/top/10", "/ws/v1/lobby/tiles"]


@dataclass
class Phase:
    acks: list[float] = field(default_factory=list)
    ages: list[float] = field(default_factory=list)
    cores: float = 0


class Player:
    """Moves on a timer, and never before the last move is acknowledged."""

    def __init__(self, token: str, game: str, seq: int) -> None:
        self.token, self.game, self.seq = token, game, seq
        self.links: list[sockets.Link] = []
        self.phase = Phase()
        self._sent = self._scored = 0.0
        self._heard = (0, 0.0)

    async def open(self, port: int, race: str, probe: bool) -> None:
        """The game's socket the first time, and the race's the second."""
        path = table_sockets(race, self.game)[len(self.links)]
        prefix = b'{"type":"own"' if self.links else b'{"type":"frame"'
        self.links.append(link := await sockets.connect(port, path, self.token, prefix=prefix))
        if len(self.links) == 1:
            link.on_message = self._acknowledged
        elif probe:
            link.on_message = self._placed

    def move(self) -> None:
        now = time.perf_counter()
        if not self._sent:
            self._sent = now
            self.links[0].send(sockets.command(self.seq, LINE[self.seq]))
        for link in self.links[1:]:
            if link.received != self._heard[0]:
                self._heard = (link.received, now)
            elif now - self._heard[1] > PING_AFTER_SECONDS:
                link.send(PING)

    def _acknowledged(self) -> None:
        now = time.perf_counter()
        self.phase.acks.append(now - self._sent)
        if LINE[self.seq].endswith("^") and len(self.links) > 1:
            self._scored = self._scored or now
        self.seq, self._sent = self.seq + 1, 0

    def _placed(self) -> None:
        home = sum(move.endswith("^") for move in LINE[: self.seq])
        if self._scored and json.loads(self.links[1].last)["you"]["home"] >= home:
            self.phase.ages.append(time.perf_counter() - self._scored)
            self._scored = 0


async def play(server: Any, players: list[Player], beside: Awaitable[None] | None = None) -> Phase:
    phase, loop, chance = Phase(), asyncio.get_running_loop(), random.Random(1)
    for player in players:
        player.phase, offset = phase, chance.random() * SECONDS_A_MOVE
        for turn in range(0, PHASE_SECONDS, SECONDS_A_MOVE):
            loop.call_later(turn + offset, player.move)
    cpu, began = _cpu_seconds(server), time.perf_counter()
    await asyncio.gather(asyncio.sleep(PHASE_SECONDS), beside or asyncio.sleep(0))
    phase.cores = (_cpu_seconds(server) - cpu) / (time.perf_counter() - began)
    await asyncio.sleep(1)
    return phase


async def arrivals(port: int, race: str, files: list[str], links: list[sockets.Link]) -> None:
    async def one(delay: float) -> None:
        await asyncio.sleep(delay)
        cookie = await loop.run_in_executor(browsers, newcomers.look, port, files)
        home = [
            await sockets.connect(port, path, cookie=cookie, prefix=b"{")
            for path in home_sockets(race)
        ]
        cookie, game = await loop.run_in_executor(browsers, newcomers.start, port, cookie)
        sockets.close(home)
        for path in table_sockets(race, game):
            links.append(await sockets.connect(port, path, cookie=cookie, prefix=b"{"))

    loop, chance = asyncio.get_running_loop(), random.Random(2)
    with ProcessPoolExecutor(3) as browsers:
        await asyncio.gather(*(one(chance.random() * PHASE_SECONDS) for _ in range(NEWCOMERS)))


async def run(size: int, **settings: Any) -> None:
    with servers.rankfile(f"-m benchmarks.entrants {size}", **settings) as server:
        seats = json.loads((server.data_dir / "entrants.json").read_text())
        players, race = (
            [Player(*seat) for seat in seats],
            server.visitor().get("/races/today")["race"],
        )
        files = newcomers.static_files(server.port, players[0].game)

        async def opening() -> None:
            jobs = (each.open(server.port, race, n % PROBES == 0) for n, each in enumerate(players))
            await sockets.in_turns(jobs)
            await asyncio.sleep(SETTLING_SECONDS)

        await opening()
        alone = await play(server, players)
        await opening()
        # Someone who has finished sees the cards of every tile, which is the most that is sent.
        watcher = server.player()
        watcher.post("/races/today/peek")
        home = [
            await sockets.connect(server.port, path, watcher.player["token"], prefix=b"{")
            for path in home_sockets(race)
        ]
        pages = [*(player.links for player in players), home]
        before = [sum(link.received for link in links) for links in pages]
        whole = await play(server, players)
        *tables, front = (
            (sum(link.received for link in links) - earlier) / (PHASE_SECONDS + 1) / 1000
            for links, earlier in zip(pages, before, strict=True)
        )
        joined: list[sockets.Link] = []
        crowded = await play(server, players, arrivals(server.port, race, files, joined))

        for name, phase in (("moves alone", alone), ("pages", whole), ("arrivals too", crowded)):
            made = f"{len(phase.acks):,} moves, {phase.cores:.0%} of a core"
            print(f"  {name}: {made}, acknowledged {servers.percentiles(phase.acks)}")
        ratio = (whole.cores / len(whole.acks)) / (alone.cores / len(alone.acks))
        servers.judge("the pages' CPU against their moves alone", ratio, 2)
        servers.judge(f"KB/s to a table, at most (mean {sum(tables) / size:.2f})", max(tables), 1.5)
        servers.judge("KB/s to the home page", front, 3)
        servers.judge("seconds until a card shows in one's own row, at most", max(whole.ages), 2)
        sockets.close([*joined, *(link for links in pages for link in links)])


async def with_pages() -> None:
    for size in SIZES:
        print(f"A race of {size:,}, each moving every {SECONDS_A_MOVE} s, on SQLite")
        await run(size)


async def on_two_workers() -> None:
    print(f"A race of {SIZES[-1]:,} on two workers, with PostgreSQL and Redis")
    with Postgres() as postgres, Redis() as redis:
        await run(SIZES[-1], workers=2, DATABASE_URL=postgres.database(), REDIS_URL=redis.url)


def _cpu_seconds(server: Any) -> float:
    """With several workers, theirs together."""
    first = psutil.Process(server.process.pid)
    serving = first.children() if server.workers > 1 else [first]
    return sum(servers.cpu_seconds(process.pid) for process in serving)

"""Whether the server stays quick and small as races, the archive and its uptime grow."""

import asyncio
import random
import time
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from benchmarks import moves, servers, sockets
from benchmarks.archive import GAMES_A_DAY
from tests.winning import LINE

ENTRANTS = 1000
RACE_MOVES = 30
ARCHIVES = (10_000, 100_000)
SAMPLES = 60
SOAK_GAMES = 16_000


async def big_race() -> None:
    print(
        f"A race of {ENTRANTS:,}, each moving once a second, with {ENTRANTS:,} standings watchers"
    )
    with servers.rankfile() as server:
        seats = [servers.entrant(server) for _ in range(ENTRANTS)]
        players = await sockets.in_turns(sockets.connect(server.port, *seat) for seat in seats)
        watchers = await sockets.in_turns(
            sockets.connect(server.port, "/ws/v1/races/today", prefix=b'{"type":"standings"')
            for _ in range(ENTRANTS)
        )
        acks: list[float] = []
        lags: list[float] = []
        chance, pid = random.Random(1), server.process.pid

        async def run(link: sockets.Link, offset: float) -> None:
            for seq, move in enumerate(LINE[:RACE_MOVES]):
                await asyncio.sleep(began + offset + seq - time.perf_counter())
                sent = time.perf_counter()
                await link.ask(sockets.command(seq, move))
                acks.append(time.perf_counter() - sent)

        async def lead(link: sockets.Link) -> None:
            """Keep ahead of the field, and time each new best until every watcher shows it."""
            home = 0
            for seq, move in enumerate(LINE):
                await link.ask(sockets.command(seq, move))
                home += move.endswith("^")
                if move.endswith("^") and home > 20 and not field.done():
                    sent = time.perf_counter()
                    for watcher in watchers:
                        await _shows_leader(watcher, home)
                    lags.append(time.perf_counter() - sent)
                    await asyncio.sleep(chance.random() / 2)

        cpu, began = servers.cpu_seconds(pid), time.perf_counter()
        field = asyncio.gather(*(run(link, chance.random()) for link in players[1:]))
        await asyncio.gather(field, lead(players[0]))
        load = (servers.cpu_seconds(pid) - cpu) / (time.perf_counter() - began)
        print(f"  a move's acknowledgement: {servers.percentiles(acks)}")
        print(f"  a new leading score reaches every watcher: {servers.percentiles(lags)}")
        print(f"  {load:.0%} of a core, {servers.memory_kb(pid) / 1000:.0f} MB")
        sockets.close([*players, *watchers])


async def _shows_leader(watcher: sockets.Link, home: int) -> None:
    await watcher.until(lambda: b'"home":%d,' % home in watcher.last[:400])


async def archive() -> None:
    print(f"With {ARCHIVES[0]:,} and {ARCHIVES[1]:,} stored games (medians, taken in turn)")
    small, large = (servers.rankfile(f"-m benchmarks.archive {games}") for games in ARCHIVES)
    times = defaultdict[str, tuple[list[float], list[float]]](lambda: ([], []))
    with small as first, large as second:
        clients = first.visitor(), second.visitor()
        for sample in range(SAMPLES):
            for side, server in enumerate((first, second)):
                for name, path in _pages(clients[side], ARCHIVES[side], sample).items():
                    began = time.perf_counter()
                    clients[side].http.get(path).raise_for_status()
                    times[name][side].append(time.perf_counter() - began)
                if sample % 10 == 0:
                    link = await sockets.connect(server.port, *servers.entrant(server))
                    await moves.win(link, times["a move"][side])
                    sockets.close([link])
    servers.judge_growth(times)


def _pages(client: Any, games: int, sample: int) -> dict[str, str]:
    """What to time, with a day and a won game from anywhere in the archive."""
    today = date.fromisoformat(client.get("/races/today")["race"])
    day = today - timedelta(days=1 + sample * (games // GAMES_A_DAY) // SAMPLES)
    winner = client.get(f"/races/{day}")["rows"][0]
    return {
        "the home page": f"{client.url}/",
        "standings": f"/races/{day}",
        "a replay": f"/games/{winner['game']}/frames",
        "a profile": f"{client.url}/players/{winner['player']['id']}",
        "past games": f"{client.url}/games",
    }


async def soak() -> None:
    print(f"A soak of {SOAK_GAMES:,} games, each opened, watched, played for ten moves and left")
    with servers.rankfile() as server:
        player = server.player()

        async def visit() -> None:
            path = f"/ws/v1/games/{(await asyncio.to_thread(player.post, '/games'))['id']}"
            link = await sockets.connect(server.port, path, player.player["token"])
            watcher = await sockets.connect(server.port, path)
            for seq in range(10):
                await link.ask(sockets.command(seq, "s"))
            sockets.close([link, watcher])

        sizes = []
        for _ in range(8):
            await sockets.in_turns((visit() for _ in range(SOAK_GAMES // 8)), at_once=8)
            sizes.append(servers.memory_kb(server.process.pid) / 1000)
        print(f"  MB after each {SOAK_GAMES // 8:,}: {', '.join(f'{size:.0f}' for size in sizes)}")

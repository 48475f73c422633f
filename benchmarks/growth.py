"""Whether the server stays quick and small as the archive and its uptime grow."""

import asyncio
import time
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from benchmarks import moves, servers, sockets
from benchmarks.archive import GAMES_A_DAY

ARCHIVES = (10_000, 100_000)
SAMPLES = 60
SOAK_GAMES = 32_000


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

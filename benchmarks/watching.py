"""What a race's odds and its report cost a real server, and what idle games do."""

import asyncio
import json
import time
from random import Random
from typing import Any

from benchmarks import judging, servers, sockets
from benchmarks.race import SECONDS_A_MOVE, SETTLING_SECONDS
from benchmarks.styles import Line, casual_line
from games.engine.moves import NOTATION
from tests.support.waiting import until

RACERS, SPECTATORS, IDLE = 100, (0, 1, 1000, 0), 1000
# As many as a race's page shows, in `race/main.js`.
BOARDS = 4
PHASE_SECONDS = 30
REPORTED = (200, 2000)


async def odds() -> None:
    print(f"A race of {RACERS} on one clock, each moving every {SECONDS_A_MOVE} s")
    with servers.rankfile() as server:
        racers = [server.player(f"Racer {number}") for number in range(RACERS)]
        spectators = [server.player("Spectator") for _ in range(max(SPECTATORS))]
        race = racers[0].post("/races")["race"]
        for racer in racers[1:]:
            racer.post(f"/races/{race}/join")
        racers[0].post(f"/races/{race}/start")
        until(lambda: racers[0].get(f"/races/{race}")["state"] == "open")
        for spectator in spectators:
            spectator.post(f"/races/{race}/peek")
        start = servers.position_dealt(server, race)
        lines = [casual_line(start, Random(seed)) for seed in range(RACERS)]
        games = [racer.post(f"/races/{race}/games")["id"] for racer in racers]
        playing = asyncio.gather(*map(_play, [server] * RACERS, racers, games, lines))
        cores = [await _watched(server, race, games, spectators[:many]) for many in SPECTATORS]
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
    alone = (cores[0] + cores[-1]) / 2
    print(f"  with no spectator: {cores[0]:.3f} of a core, and {cores[-1]:.3f} once they have left")
    for many, spent in zip(SPECTATORS[1:-1], cores[1:-1], strict=True):
        servers.judge(f"cores more for boards, odds and commentary to {many:,}", spent - alone, 0.2)


async def _play(server: Any, racer: Any, game: str, line: Line) -> None:
    link = await sockets.connect(server.port, f"/ws/v1/games/{game}", racer.player["token"])
    await asyncio.sleep(Random(game).random() * SECONDS_A_MOVE)
    for seq, move in enumerate(line):
        await link.ask(sockets.command(seq, NOTATION[move]))
        await asyncio.sleep(SECONDS_A_MOVE)


async def _watched(server: Any, race: str, games: list[str], spectators: list[Any]) -> float:
    async def watch(spectator: Any) -> sockets.Link:
        path, token = f"/ws/v1/races/{race}/boards", spectator.player["token"]
        link = await sockets.connect(server.port, path, token, greeted=False)
        link.send(json.dumps({"watch": games[:BOARDS]}).encode())
        await link.until(lambda: link.count >= BOARDS)
        link.prefix = b'{"type":"odds"'
        return link

    links = await sockets.in_turns(map(watch, spectators))
    await asyncio.sleep(SETTLING_SECONDS)
    cores = await _cores(server)
    assert all(len(json.loads(link.last)["odds"]) > 1 for link in links)
    sockets.close(links)
    return cores


async def report() -> None:
    small, big = [await _first_report(size) for size in REPORTED]
    servers.judge("the big report's CPU against the small one's", big / small, 12)


async def _first_report(size: int) -> float:
    print(f"The first request for the report on {size:,} casual players")
    with servers.rankfile(f"-m benchmarks.judging 0 {size}") as server:
        reader = server.player()
        reader.post("/races/today/peek")
        # A hint has the solver loaded, which is no part of a report's cost.
        reader.get(f"/games/{reader.post('/games', {'deal': '1'})['id']}/hint")
        asks_at = time.monotonic() + 5
        idle = await judging.moves(server, lambda: time.monotonic() < asks_at)
        before = servers.family_cpu_seconds(server)
        busy = await judging.moves(
            server, lambda: reader.http.get("/races/today/report").status_code == 202
        )
        cost = servers.family_cpu_seconds(server) - before
        print(f"  {time.monotonic() - asks_at:.1f} s, and {cost:.1f} s of CPU")
    print(f"  a move meanwhile: {servers.percentiles(busy)}; before: {servers.percentiles(idle)}")
    return cost


async def idle_games() -> None:
    """Both servers are read over the same minutes."""
    print(f"{IDLE:,} running games in which nobody moves, beside a server with none")
    with servers.rankfile() as empty, servers.rankfile(f"-m benchmarks.entrants {IDLE}") as full:
        await asyncio.sleep(5)
        none, idle = await asyncio.gather(*(_cores(it, 120) for it in (empty, full)))
    print(f"  {idle:.4f} of a core, against {none:.4f}")


async def _cores(server: Any, seconds: float = PHASE_SECONDS) -> float:
    before = servers.family_cpu_seconds(server)
    await asyncio.sleep(seconds)
    return (servers.family_cpu_seconds(server) - before) / seconds

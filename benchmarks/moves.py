"""What a durable, acknowledged move costs."""

import asyncio
import time
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from benchmarks import servers, sockets
from tests.support.services import Postgres
from tests.winning import LINE

PLAYERS = 100
ROUNDS = 3


@dataclass
class Tally:
    micros: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        cost = f"{median(self.micros):,.0f} µs a move, {median(self.rates):,.0f} moves/s"
        return f"{cost}; {servers.percentiles(self.latencies)}"


async def win(link: sockets.Link, latencies: list[float]) -> None:
    for seq, move in enumerate(LINE):
        began = time.perf_counter()
        await link.ask(sockets.command(seq, move))
        latencies.append(time.perf_counter() - began)
    if b'"status":"won"' not in link.last:
        raise RuntimeError("A game was not won")


async def race(server: Any, port: int, pid: int, players: int, tally: Tally) -> None:
    """Each player wins a ranked game, sending a move as soon as the last is acknowledged."""
    seats = [servers.entrant(server) for _ in range(players)]
    links = await sockets.in_turns(
        sockets.connect(port, path, token, greeted=port == server.port) for path, token in seats
    )
    cpu, began = servers.cpu_seconds(pid), time.perf_counter()
    await asyncio.gather(*(win(link, tally.latencies) for link in links))
    moves = players * len(LINE)
    tally.rates.append(moves / (time.perf_counter() - began))
    tally.micros.append((servers.cpu_seconds(pid) - cpu) / moves * 1e6)
    sockets.close(links)


async def on(name: str, **settings: str) -> None:
    print(f"Moves on {name}, {PLAYERS} players (median of {ROUNDS} rounds; the baseline plays one)")
    ours, refold, alone = Tally(), Tally(), Tally()
    with servers.rankfile("", None, **settings) as server:
        pid = server.process.pid
        for turn in range(ROUNDS):
            await race(server, server.port, pid, 1, alone)
            await race(server, server.port, pid, PLAYERS, ours)
            if turn == 0:
                with servers.baseline("refold", server.env) as (port, baseline_pid):
                    await race(server, port, baseline_pid, PLAYERS, refold)
        print(f"  Rankfile: {ours}; {servers.memory_kb(pid) / 1000:.0f} MB")
        print(f"  load and fold: {refold}")
        print(f"  a lone player's round trip: {servers.percentiles(alone.latencies)}")
        servers.judge("CPU against load and fold", median(ours.micros) / refold.micros[0], 1 / 6)
        verified = server.run("verify")
        print(f"  {verified.stdout.strip()}")
        verified.check_returncode()


async def on_sqlite() -> None:
    await on("SQLite")


async def on_postgres() -> None:
    with Postgres() as postgres:
        await on("PostgreSQL", DATABASE_URL=postgres.database())

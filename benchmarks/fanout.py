"""What it costs to send a move to many watchers."""

import asyncio
import os
import time
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from benchmarks import servers, sockets
from tests.support.services import Redis
from tests.winning import LINE

WATCHERS = 1000
CROWD = 10_000
ROUNDS = 3


@dataclass
class Tally:
    micros_a_watcher: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    frames: list[bytes] = field(default_factory=list)


async def fan_out(
    pid: int, player: sockets.Link, watchers: list[sockets.Link], sent: list[bytes], tally: Tally
) -> None:
    """Send each message once every watcher has the one before."""
    everyone, began, waiting = asyncio.Event(), 0.0, 0

    def heard() -> None:
        nonlocal waiting
        tally.latencies.append(time.perf_counter() - began)
        waiting -= 1
        if not waiting:
            everyone.set()

    for watcher in watchers:
        watcher.on_message = heard
    tally.frames, cpu = [], servers.cpu_seconds(pid)
    for message in sent:
        everyone.clear()
        began, waiting = time.perf_counter(), len(watchers)
        await player.ask(message)
        await asyncio.wait_for(everyone.wait(), sockets.PATIENCE)
        tally.frames.append(player.last)
    tally.micros_a_watcher.append(
        (servers.cpu_seconds(pid) - cpu) / len(sent) / len(watchers) * 1e6
    )
    if any(watcher.last != player.last for watcher in watchers):
        raise RuntimeError("A watcher did not end on the last frame")


async def seated(server: Any, watchers: int) -> tuple[sockets.Link, list[sockets.Link]]:
    """A ranked game's player, and watchers who have peeked and so get its cards."""
    path, token = servers.entrant(server)
    peeker = server.player()
    peeker.post("/races/today/peek")
    links = await sockets.in_turns(
        sockets.connect(server.port, path, peeker.player["token"]) for _ in range(watchers)
    )
    return await sockets.connect(server.port, path, token), links


async def against_baselines() -> None:
    print(f"Fan-out to {WATCHERS:,} watchers (median of {ROUNDS} rounds, taken in turn)")
    moves = [sockets.command(seq, move) for seq, move in enumerate(LINE)]
    ours, bare, tutorial = Tally(), Tally(), Tally()
    with Redis() as redis, servers.rankfile() as server:
        env = {**os.environ, "REDIS_URL": redis.url}
        for _ in range(ROUNDS):
            player, watchers = await seated(server, WATCHERS)
            await fan_out(server.process.pid, player, watchers, moves, ours)
            sockets.close([player, *watchers])
            # The baselines relay the very frames that Rankfile sent; the slow one, every tenth.
            for name, tally, step in [("bare", bare, 1), ("tutorial", tutorial, 10)]:
                with servers.baseline(name, env) as (port, pid):
                    player, *watchers = await sockets.in_turns(
                        sockets.connect(port, "/", prefix=b"{", greeted=False)
                        for _ in range(WATCHERS + 1)
                    )
                    await fan_out(pid, player, watchers, ours.frames[::step], tally)
                    sockets.close([player, *watchers])

    cost = {}
    for name, tally in [("Rankfile", ours), ("bare broadcast", bare), ("tutorial", tutorial)]:
        cost[name] = median(tally.micros_a_watcher)
        print(f"  {name}: {cost[name]:.1f} µs a watcher; {servers.percentiles(tally.latencies)}")
    servers.judge("CPU against bare broadcast", cost["Rankfile"] / cost["bare broadcast"], 1.2)
    servers.judge("CPU against the tutorial", cost["Rankfile"] / cost["tutorial"], 1 / 12)


async def crowd() -> None:
    print(f"One game with {CROWD:,} watchers")
    with servers.rankfile() as server:
        pid, tally = server.process.pid, Tally()
        before = servers.memory_kb(pid)
        player, watchers = await seated(server, CROWD)
        moves = [sockets.command(seq, move) for seq, move in enumerate(LINE)]
        await fan_out(pid, player, watchers, moves, tally)
        each = (servers.memory_kb(pid) - before) / CROWD
        sockets.close([player, *watchers])
    print(f"  all got all {len(moves)} frames; {tally.micros_a_watcher[0]:.1f} µs a watcher")
    print(f"  {servers.percentiles(tally.latencies)}")
    servers.judge("KB a watcher", each, 35)

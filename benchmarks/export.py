"""Whether exporting ten times the games takes the same memory, and leaves moves alone.

`python -m benchmarks.export SMALL LARGE` takes other sizes, each at least 5,000.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from typing import IO, Any

import orjson

from benchmarks import moves, servers, sockets
from benchmarks.growth import ARCHIVES
from games.engine.cards import parse_deck
from games.engine.events import Command, Dealt
from games.engine.game import begin, decide, evolve

REPLAYED = 1000
STALL_SECONDS = 5


async def whole_archive(sizes: Sequence[int] = ARCHIVES) -> None:
    print(f"Exporting {sizes[0]:,} and {sizes[1]:,} games, each from a new server")
    (seconds, peak), (more_seconds, higher_peak) = [await _measure(games) for games in sizes]
    servers.judge("time against the smaller", more_seconds / seconds, 1.2 * sizes[1] / sizes[0])
    # Two starts of one server differ by about a hundredth.
    servers.judge("peak memory against the smaller", higher_peak / peak, 1.02)


async def _measure(games: int) -> tuple[float, float]:
    with (
        servers.rankfile(f"-m benchmarks.archive {games}") as server,
        tempfile.TemporaryFile() as file,
    ):
        pid, began = server.process.pid, time.perf_counter()
        curl, peak = await _download(server, file), 0.0
        while curl.returncode is None:
            peak = max(peak, servers.memory_kb(pid))
            await asyncio.sleep(0.02)
        seconds, megabytes = time.perf_counter() - began, file.seek(0, 2) / 1e6
        file.seek(0)
        if curl.returncode or (lines := sum(1 for _ in file)) < games:
            raise RuntimeError("The export was cut short")
        file.seek(0)
        replayed = sum(map(_replays, islice(file, 0, None, lines // REPLAYED)))
        print(
            f"  {lines:,} lines, {megabytes:.0f} MB, in {seconds:.1f} s; peak {peak / 1000:.1f} MB"
        )
        print(f"    {replayed:,} of them, evenly spread, replay to their stated results")

        with server.visitor().http.stream("GET", "/export/games", headers={"Accept-Encoding": ""}):
            await asyncio.sleep(STALL_SECONDS)
            print(f"    with a reader that has stopped: {servers.memory_kb(pid) / 1000:.1f} MB")

        idle, busy = list[float](), list[float]()
        for _ in range(3):
            await _win(server, idle)
            curl = await _download(server, file)
            await _win(server, busy)
            if curl.returncode is not None:
                raise RuntimeError("The export ended before the game did")
            curl.kill()
            await curl.wait()
            await asyncio.sleep(0.2)
        print(f"    a move: {servers.percentiles(idle)}; during it, {servers.percentiles(busy)}")
    return seconds, peak


async def _download(server: Any, file: IO[bytes]) -> asyncio.subprocess.Process:
    """In another process, so that reading it does not slow the timing of moves."""
    url = f"{server.url}/api/v1/export/games"
    return await asyncio.create_subprocess_exec("curl", "-fsS", "--noproxy", "*", url, stdout=file)


async def _win(server: Any, latencies: list[float]) -> None:
    link = await sockets.connect(server.port, *servers.entrant(server))
    await moves.win(link, latencies)
    sockets.close([link])


def _replays(line: bytes) -> bool:
    game = orjson.loads(line)
    state = begin(Dealt(parse_deck(game["deck"])))
    for action, ms in zip(game["actions"], game["elapsed_ms"], strict=True):
        (event,) = decide(state, Command(state.seq, action), ms)
        state = evolve(state, event)
    if (state.status, state.home) != (game["status"], game["best"]["home"]):
        raise RuntimeError(f"Game {game['id']} replays to another result")
    return True


if __name__ == "__main__":
    asyncio.run(whole_archive([int(size) for size in sys.argv[1:]]))

"""Crowds that come all at once, with rate limits on.

`python -m benchmarks.crowds CHECKOUT` drives another checkout that has a `.venv`.
"""

import asyncio
import json
import random
import resource
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks import race as steady
from benchmarks import servers, simulated, sockets
from benchmarks.browsers import Browser
from games.engine.deals import deck_of
from games.engine.moves import NOTATION
from games.engine.position import deal
from tests.support.services import Postgres, Redis
from tests.support.waiting import until

ENTRANTS, EVENTS, STARTERS, TABLES = 100, 10, 1000, 2000
REPLAY_VIEWERS, LEAGUE_VIEWERS, LATER_VIEWERS = 100, 60, 20

Visit = Callable[[Browser], Awaitable[object]]


async def on_one_process(checkout: Path | None = None) -> None:
    print("Crowds, on one process and SQLite")
    with _site(checkout) as server:
        await deals(server, 1, 0.5)
        await deals(server, EVENTS, 2)
    with _site(checkout) as server:
        await restart(server, await midnight(server))
    with _site(checkout, "-m benchmarks.year 1000") as server:
        race = await _closed_race(server)
        await readers(server, "a race's replay", REPLAY_VIEWERS, lambda it: it.watch_replay(race))
        league = "/leagues/largest"
        await readers(server, "a league of 200", LEAGUE_VIEWERS, lambda it: it.open(league))


async def on_two_workers() -> None:
    print("Crowds, on two workers with PostgreSQL and Redis")
    with Postgres() as postgres, Redis() as redis:
        services = {"DATABASE_URL": postgres.database(), "REDIS_URL": redis.url}
        with _site(None, workers=2, **services) as server:
            await deals(server, 1, 0.5)
            await restart(server, [])


async def deals(server: Any, events: int, target: float) -> None:
    rooms = {}
    for _ in range(events):
        room = [Browser(server.port) for _ in range(ENTRANTS)]
        await room[0].post("/session")
        rooms[(await room[0].post("/races"))["race"]] = room
    await sockets.in_turns((it.enter(race) for race, room in rooms.items() for it in room), 4)
    await asyncio.sleep(steady.SETTLING_SECONDS)
    waiting = asyncio.gather(*(it.await_deal(race) for race, room in rooms.items() for it in room))
    await asyncio.gather(*(room[0].post(f"/races/{race}/start") for race, room in rooms.items()))
    clocks, put_off = zip(*await waiting, strict=True)
    what = f"{events} × {ENTRANTS} are dealt, {sum(put_off) // ENTRANTS} put off"
    servers.judge(
        f"{what}: the last one's clock (median {median(clocks):.2f})", max(clocks), target
    )
    _leave([it for room in rooms.values() for it in room])


async def midnight(server: Any) -> list[Browser]:
    """Gives the players, who are at their tables."""
    today, crowd = _today(server), [Browser(server.port) for _ in range(STARTERS)]

    async def arrive(browser: Browser) -> None:
        for path in steady.home_sockets(today):
            await browser.socket(path, eager=False)

    async def start(browser: Browser, delay: float) -> tuple[float, float]:
        await asyncio.sleep(delay)
        pressed = time.time()
        started, can_move = await browser.press_start(today)
        return can_move - started, can_move - pressed

    await sockets.in_turns((browser.open("/") for browser in crowd), 4)
    await sockets.in_turns(map(arrive, crowd), 250)
    await asyncio.sleep(steady.SETTLING_SECONDS)
    times = await asyncio.gather(*(start(it, n / STARTERS) for n, it in enumerate(crowd)))
    lost, waits = zip(*times, strict=True)
    what = f"{STARTERS:,} press Start and wait up to {max(waits):.1f} s: clock time lost, p99"
    servers.judge(what, quantiles(lost, n=100)[98], 1)
    return crowd


async def restart(server: Any, seated: list[Browser]) -> None:
    today, more = _today(server), [Browser(server.port) for _ in range(TABLES - len(seated))]

    async def enter(browser: Browser) -> str:
        await browser.post("/session")
        return str((await browser.post(f"/races/{today}/games"))["id"])

    _leave(crowd := seated + more)
    games = await sockets.in_turns(map(enter, crowd), 4)
    await asyncio.to_thread(server.stop)
    tables = asyncio.gather(*map(Browser.link_table, crowd, [today] * TABLES, games))
    await asyncio.to_thread(server.start, wait=False)
    await asyncio.to_thread(until, lambda: servers.listens(server.port))
    began = time.time()
    servers.judge(f"{TABLES:,} tables after a restart: all can move", max(await tables) - began, 10)
    _leave(crowd)


async def readers(server: Any, what: str, count: int, visit: Visit) -> None:
    await _start_afresh(server)
    first, later = await _cpu(server, visit, 1), await _cpu(server, visit, LATER_VIEWERS)
    servers.judge(
        f"{what}: a later viewer's CPU against {first * 1000:.0f} ms", later / first, 0.25
    )

    await _start_afresh(server)
    today, racers, peak = _today(server), [], (before := servers.memory_kb(server.process.pid))

    async def racer() -> float:
        browser, pressed = Browser(server.port), time.time()
        _, can_move = await browser.press_start(today)
        browser.leave()
        return can_move - pressed

    crowd = asyncio.gather(*(visit(Browser(server.port)) for _ in range(count)))
    while not crowd.done():
        await asyncio.sleep(0.25)
        racers.append(asyncio.create_task(racer()))
        peak = max(peak, servers.memory_kb(server.process.pid))
    await crowd
    waits = await asyncio.gather(*racers)
    servers.judge(f"{count} open {what}: a racer's wait for a table, at most", max(waits), 1)
    servers.judge("MB that they add", (peak - before) / 1000, 50)


def _site(checkout: Path | None, prepare: str = "", **more: Any) -> AbstractContextManager[Any]:
    limited = {"RANKFILE_RATE_LIMITS": "on", "RANKFILE_PROXY_HEADER": "X-Forwarded-For"}
    return servers.rankfile(prepare, checkout, **limited, **more)


async def _closed_race(server: Any) -> str:
    """Of eight people, who each play casually to the end."""
    room = [Browser(server.port) for _ in range(8)]
    await room[0].post("/session")
    race = str((await room[0].post("/races"))["race"])
    for browser in room:
        await browser.enter(race)
    waiting = asyncio.gather(*(browser.await_deal(race) for browser in room))
    await room[0].post(f"/races/{race}/start")
    await waiting
    number = server.shell(
        f"from games.models import Race; print(Race.objects.get(id={race!r}).deal)"
    )
    for seed, browser in enumerate(room):
        game = (await browser.post(f"/races/{race}/games"))["id"]
        link = await browser.socket(f"/ws/v1/games/{game}", b'{"type":"frame"')
        played = simulated.casual_game(deal(deck_of(number)), random.Random(seed))
        for seq, action in enumerate([*(NOTATION[move] for move, _ in played), "resign"]):
            if json.loads(link.last)["status"] == "playing":
                await link.ask(sockets.command(seq, action))
    _leave(room)
    return race


async def _start_afresh(server: Any) -> None:
    """With nothing worked out, but with the templates that every page shares."""
    await asyncio.to_thread(server.restart)
    await Browser(server.port).open("/")
    await asyncio.sleep(steady.SETTLING_SECONDS)


async def _cpu(server: Any, visit: Visit, viewers: int) -> float:
    """For each of some viewers who come one after another, with the solver's processes."""
    before = servers.family_cpu_seconds(server)
    for _ in range(viewers):
        await visit(Browser(server.port))
    return (servers.family_cpu_seconds(server) - before) / viewers


def _today(server: Any) -> str:
    return str(server.visitor().get("/races/today")["race"])


def _leave(crowd: list[Browser]) -> None:
    for browser in crowd:
        browser.leave()


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    asyncio.run(on_one_process(Path(sys.argv[1]).resolve()))

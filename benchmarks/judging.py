"""What the referee costs a real server. Run as a module, it adds ended games to today's race."""

import asyncio
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import Any

import django

from benchmarks import servers, sockets
from benchmarks.hands import Hand, events_of
from benchmarks.styles import casual_line
from games import clock
from games.engine.cards import parse_deck
from games.engine.events import Dealt
from games.engine.position import deal
from tests.support.waiting import until
from tests.winning import LINE

SIZES = (200, 2000)
# The last of a field, which are the same games in both.
MEASURED = 100


async def in_two_fields() -> None:
    costs = []
    for size in SIZES:
        print(f"The referee, in a field of {size:,} casual players")
        with servers.rankfile(RANKFILE_FAIR_PLAY="on") as server:
            _fill(server, MEASURED, size)
            busy = await moves(server, lambda: _unjudged(server))
            until_idle = time.monotonic() + 5
            idle = await moves(server, lambda end=until_idle: time.monotonic() < end)
            print(f"  a move while it judges: {servers.percentiles(busy)}")
            print(f"  a move while it is idle: {servers.percentiles(idle)}")

            before = servers.family_cpu_seconds(server)
            _fill(server, 0, MEASURED)
            until(lambda: not _unjudged(server), pause=0.2)
            costs.append((servers.family_cpu_seconds(server) - before) / MEASURED)
            print(f"  CPU for each of the last {MEASURED} games: {costs[-1] * 1000:.0f} ms")
            servers.judge("seconds from a copy's last move to its verdict", _verdict(server), 60)
    servers.judge("a game's cost in the big field against the small", costs[1] / costs[0], 2)


def _fill(server: Any, first: int, last: int) -> None:
    command = [sys.executable, "-m", __name__, str(first), str(last)]
    subprocess.run(command, env=server.env, check=True)


def _unjudged(server: Any) -> bool:
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3")) as database:
        return bool(database.execute("SELECT 1 FROM games_game WHERE awaits = 1").fetchone())


async def moves(server: Any, going: Any) -> list[float]:
    """A lone player's round trips, at twenty moves a second."""
    player, latencies = server.player(), list[float]()
    path = f"/ws/v1/games/{player.post('/games', {'deal': '1'})['id']}"
    link = await sockets.connect(server.port, path, player.player["token"])
    for seq, action in zip(range(4900), cycle(["s", "undo"])):
        if seq % 10 == 0 and not going():
            break
        began = time.perf_counter()
        await link.ask(sockets.command(seq, action))
        latencies.append(time.perf_counter() - began)
        await asyncio.sleep(0.05)
    sockets.close([link])
    return latencies


def _verdict(server: Any) -> float:
    cheat = server.player()
    game = cheat.post("/races/today/games")["id"]
    cheat.play(game, LINE)
    ended = time.monotonic()
    until(lambda: cheat.get(f"/games/{game}")["set_aside"])
    return time.monotonic() - ended


def _add_games(first: int, last: int) -> None:
    from django.db import transaction

    from games.models import Player, RaceEvent
    from games.services.races import lifecycle
    from games.store.games.create import create
    from games.store.races import roster

    race = lifecycle.settled("today")
    dealt = Dealt(parse_deck(race.deck), 24 * 3_600_000, undo_reveals=False)
    start = deal(dealt.deck)
    played = [
        events_of(start, casual_line(start, random), Hand(2000), random)
        for random in map(Random, range(first, last))
    ]
    for at in range(0, len(played), MEASURED):
        with transaction.atomic():
            for events in played[at : at + MEASURED]:
                player = Player.objects.create(name="Nimble Otter")
                began = clock.now() - timedelta(milliseconds=events[-1].elapsed_ms)
                game = create(lifecycle.unsaved_game(race, player, began), dealt, events)
                roster.append(race, RaceEvent(kind="enter", player=player.id, game=game))


if __name__ == "__main__":
    django.setup()
    _add_games(*map(int, sys.argv[1:]))

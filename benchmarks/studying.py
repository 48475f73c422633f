"""A club's race ends, and everyone asks the coach: `python -m benchmarks.studying [CHECKOUT]`."""

import asyncio
import sys
import time
from itertools import filterfalse, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks import servers
from benchmarks.fields import wins
from benchmarks.styles import casual_line
from games.engine.moves import NOTATION

LOSSES, WITHIN_SECONDS = 30, 60
# As the study panel does, in `study/waiting.js`, which asks less often while nothing changes.
_ASK_EVERY = 0.4


async def after_a_race(checkout: Path | None = None) -> None:
    print(f"{LOSSES} casual players lose within {WITHIN_SECONDS} s, and each opens the study panel")
    settings = {"RANKFILE_STUDY_LOSSES": "on", "RANKFILE_FAIR_PLAY": "on"}
    with servers.rankfile(checkout=checkout, **settings) as server:
        host = server.player("Host")
        race = host.post("/races", {"grade": "hard", "open_ms": 3_600_000})["race"]
        start, seats = servers.position_dealt(server, race), []
        lines = (casual_line(start, Random(seed)) for seed in range(100 * LOSSES))
        for number, line in enumerate(islice(filterfalse(wins, lines), LOSSES)):
            player = server.player(f"Player {number}")
            game = player.post(f"/races/{race}/games")["id"]
            player.play(game, map(NOTATION.get, line))
            seats.append((player, game))
        assert len(seats) == LOSSES
        _start_other_workers(host, race)
        chance, memory = Random(1), [0.0]
        asking = asyncio.gather(*(_wait(*it, chance.random() * WITHIN_SECONDS) for it in seats))
        while not asking.done():
            memory.append(_pss_mb(server))
            await asyncio.wait([asking], timeout=2)
        waits, reviews = zip(*await asking, strict=True)
        print(f"  the longest wait: {max(waits):.1f} s")
        print(f"  for the review: median {median(reviews):.1f} s, at most {max(reviews):.1f} s")
        servers.judge("seconds until the coach answers, at the median", median(waits), 3)
        servers.judge(
            f"MB of {len(servers.family(server))} processes at most (PSS)", max(memory), 400
        )


async def _wait(player: Any, game: str, delay: float) -> tuple[float, float]:
    """Seconds from the loss to its analysis, and to its review."""

    async def worked(part: str) -> float:
        path = f"/games/{game}/{part}"
        while (await asyncio.to_thread(player.http.get, path)).status_code != 200:
            await asyncio.sleep(_ASK_EVERY)
        return time.monotonic()

    await asyncio.sleep(delay)
    await asyncio.to_thread(player.play, game, ["resign"])
    ended = time.monotonic()
    analysed, reviewed = await asyncio.gather(worked("analysis"), worked("review"))
    return analysed - ended, reviewed - ended


def _start_other_workers(player: Any, race: str) -> None:
    """More graded deals than the 40 that the seeded stock has, a hint, a report and a picture."""
    for _ in range(41):
        game = player.post("/games", {"grade": "hard"})["id"]
    player.get(f"/games/{game}/hint")
    player.play(player.post(f"/races/{race}/games")["id"], ["resign"])
    while player.http.get(f"/races/{race}/report").status_code == 202:
        time.sleep(_ASK_EVERY)
    player.http.get(f"{player.url}/races/{race}/preview.png")


def _pss_mb(server: Any) -> float:
    return float(sum(each.memory_full_info().pss for each in servers.family(server)) / 1e6)


if __name__ == "__main__":
    asyncio.run(after_a_race(*map(Path, sys.argv[1:])))

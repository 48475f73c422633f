"""Whether a season's and a league's page stay as cheap when the server has more players."""

import time
from collections import defaultdict
from datetime import date, timedelta
from statistics import median
from typing import Any

import httpx

from benchmarks import servers

PLAYERS = (1000, 10_000)
SAMPLES = 40

_SESSION = """
from django.conf import settings
from django.test import Client
from games.models import Player
from games.web.cookies import claim_name
claim_name()
client = Client()
client.force_login(Player.objects.get(id="p0"))
print(client.cookies[settings.SESSION_COOKIE_NAME].OutputString([]))
"""


async def pages() -> None:
    print(f"A year of dailies with {PLAYERS[0]:,} and {PLAYERS[1]:,} players (medians, in turn)")
    small, large = (servers.rankfile(f"-m benchmarks.year {count}") for count in PLAYERS)
    times = defaultdict[str, tuple[list[float], list[float]]](lambda: ([], []))
    with small as first, large as second, _member(first) as one, _member(second) as two:
        today = date.fromisoformat(first.visitor().get("/races/today")["race"])
        for sample in range(SAMPLES):
            month = today - timedelta(days=31 * (1 + sample % 10))
            paths = {
                "a season's page": f"/seasons/{month:%Y-%m}",
                "a league of 10": "/leagues/family",
                "a league of 200": "/leagues/largest",
                "a profile": "/players/p0",
            }
            for name, path in paths.items():
                for side, browser in enumerate((one, two)):
                    began = time.perf_counter()
                    browser.get(path).raise_for_status()
                    times[name][side].append(time.perf_counter() - began)
    servers.judge_growth(times)
    family, largest = (median(times[f"a league of {size}"][0]) for size in (10, 200))
    servers.judge("a league of 200 against one of 10", largest / family, 1.5)


def _member(server: Any) -> httpx.Client:
    """The browser of someone in both leagues, whose own row each page must find."""
    cookie = {"Cookie": server.shell(_SESSION)}
    return httpx.Client(base_url=server.url, headers=cookie, timeout=60, trust_env=False)

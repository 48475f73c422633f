"""A newcomer in Chromium: the server's CPU, and how long their clock runs before cards show.

`python -m benchmarks.arrival CHECKOUT` measures another checkout that has a `.venv` as well.
"""

import asyncio
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from playwright.async_api import Browser, async_playwright

from benchmarks import servers
from tests.support import needs

VISITS, FAR_VISITS = 25, 7
IDLE_SECONDS = 10
ROUND_TRIP_MS = 150

# The second frame after the cards are in the page begins once the first has been painted.
_NOTE_CARDS = """
new MutationObserver((_, observer) => {
  if (!document.querySelector("#board [data-card]")) return;
  observer.disconnect();
  window.cardsShown = new Promise((shown) =>
    requestAnimationFrame(() => requestAnimationFrame(() => shown(Date.now()))));
}).observe(document, { childList: true, subtree: true });
"""
_STARTED_AT = "JSON.parse(document.querySelector('#table-data').textContent).game.started_at"


class Visit(NamedTuple):
    seconds: float
    cpu: float
    wait: float


async def first_visits(other: Path | None = None) -> None:
    print(f"A first visit: the home page, Start and the table ({VISITS} visits)")
    with ExitStack() as stack:
        sites = [stack.enter_context(servers.rankfile())]
        if other:
            sites.append(stack.enter_context(servers.rankfile(checkout=other)))
        (cpu, wait), *others = await _measure(sites)
    print(f"  mean server CPU, less what it uses when idle: {cpu * 1000:.0f} ms")
    servers.judge(f"seconds on the clock when the cards show, over {ROUND_TRIP_MS} ms", wait, 0.3)
    for its_cpu, its_wait in others:
        print(f"  {other}: {its_cpu * 1000:.0f} ms of CPU, and cards at {its_wait:.2f} s")
        servers.judge("share of its CPU", cpu / its_cpu, 1.2)


async def _measure(sites: Sequence[Any]) -> list[tuple[float, float]]:
    """Each site's CPU and wait. They are visited in turn, since a machine's speed drifts."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs.chromium())

        async def rounds(count: int, round_trip_ms: int) -> list[tuple[Visit, ...]]:
            visits = [await _visit(browser, site, round_trip_ms) for site in [*sites] * count]
            return [tuple(visits[first :: len(sites)]) for first in range(len(sites))]

        # A server's first visitor also pays for its templates and for compressing its files.
        await rounds(1, 0)
        idle = await asyncio.gather(*(_idle_share(site.process.pid) for site in sites))
        near, far = await rounds(VISITS, 0), await rounds(FAR_VISITS, ROUND_TRIP_MS)
    # CPU time is counted in hundredths of a second, which is too coarse for a median.
    cpus = [
        mean(visit.cpu - share * visit.seconds for visit in visits)
        for visits, share in zip(near, idle, strict=True)
    ]
    return list(zip(cpus, (median(visit.wait for visit in each) for each in far), strict=True))


async def _idle_share(pid: int) -> float:
    """The share of a core that the server's chores take with nobody there."""
    await asyncio.sleep(1)
    before = servers.cpu_seconds(pid)
    await asyncio.sleep(IDLE_SECONDS)
    return (servers.cpu_seconds(pid) - before) / IDLE_SECONDS


async def _visit(browser: Browser, server: Any, round_trip_ms: int) -> Visit:
    """Start is pressed as soon as the home page has loaded."""
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.add_init_script(_NOTE_CARDS)
        link = await context.new_cdp_session(page)
        await link.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        await link.send("Network.emulateNetworkConditions", {"latency": round_trip_ms, **unlimited})
        began, before = time.monotonic(), servers.cpu_seconds(server.process.pid)
        await page.goto(server.url)
        await page.get_by_role("button", name="Start", exact=True).click()
        await page.wait_for_selector("#board [data-card]")
        shown_ms = await page.evaluate("window.cardsShown")
        await page.wait_for_load_state("networkidle")
        cpu = servers.cpu_seconds(server.process.pid) - before
        seconds = time.monotonic() - began
        started = datetime.fromisoformat(await page.evaluate(_STARTED_AT))
    return Visit(seconds, cpu, wait=shown_ms / 1000 - started.timestamp())


if __name__ == "__main__":
    asyncio.run(first_visits(Path(sys.argv[1]).resolve()))

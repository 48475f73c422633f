"""A newcomer in Chromium: the server's CPU, and how long their clock runs before cards show.

`python -m benchmarks.arrival CHECKOUT` measures another checkout that has a `.venv` as well.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.async_api import Browser, async_playwright

from benchmarks import servers
from tests.support import needs
from tests.support.server import Server

VISITS = 7
IDLE_SECONDS = 5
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
    print(f"A first visit: the home page, Start and the table (medians of {VISITS})")
    with servers.rankfile() as server:
        cpu, wait = await _measure(server)
    print(f"  server CPU, less what it uses when idle: {cpu * 1000:.0f} ms")
    servers.judge(f"seconds on the clock when the cards show, over {ROUND_TRIP_MS} ms", wait, 0.6)
    if other:
        with tempfile.TemporaryDirectory(prefix="rankfile-bench-") as folder:
            python = str(other / ".venv/bin/python")
            server = Server(folder, command=[python, str(other / "manage.py")])
            seed = [python, "-m", "tests.support.seed"]
            await asyncio.to_thread(subprocess.run, seed, env=server.env, cwd=other, check=True)
            try:
                its_cpu, its_wait = await _measure(server.start())
            finally:
                server.stop()
        print(f"  {other}: {its_cpu * 1000:.0f} ms of CPU, and cards at {its_wait:.2f} s")
        servers.judge("share of its CPU", cpu / its_cpu, 1 / 3)


async def _measure(server: Any) -> tuple[float, float]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs.chromium())
        # The server's first visitor also pays for its templates and for compressing its files.
        await _visit(browser, server, 0)
        idle = await _idle_share(server.process.pid)
        visits = [await _visit(browser, server, 0) for _ in range(VISITS)]
        waits = [(await _visit(browser, server, ROUND_TRIP_MS)).wait for _ in range(VISITS)]
    return median(visit.cpu - idle * visit.seconds for visit in visits), median(waits)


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

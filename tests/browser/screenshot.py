"""Regenerates docs/screenshot.png from a real server: `python -m tests.browser.screenshot`."""

import tempfile
import time

from playwright.sync_api import expect, sync_playwright

from tests.browser.seat import Seat
from tests.support import needs
from tests.support.server import ROOT, Server
from tests.winning import LINE

MOVES_SHOWN, SECONDS_A_MOVE = 62, 1.5
# How many moves each rival makes meanwhile.
RIVALS = {"Quick Heron 12": 120, "Calm Otter 48": 85, "Keen Wren 7": 40}

TODAYS_RACE = """
from django.utils import timezone
from tests.support import seed
seed.daily(timezone.localdate())
"""


def photograph(server, browser):
    page = browser.new_context(viewport={"width": 1440, "height": 760}).new_page()
    seat = Seat(page, server.url)
    rivals = {server.player(name): moves for name, moves in RIVALS.items()}
    games = {rival: rival.post("/races/today/games")["id"] for rival in rivals}
    game = seat.start("/races/today/games")
    for seq, move in enumerate(LINE[:MOVES_SHOWN]):
        time.sleep(SECONDS_A_MOVE)
        seat.play([move], seat.type, seq)
        for rival, moves in rivals.items():
            first, last = (moves * at // MOVES_SHOWN for at in (seq, seq + 1))
            rival.play(games[rival], LINE[first:last], first)
    seat.open(game, MOVES_SHOWN)
    expect(page.locator(".track")).to_contain_text(next(iter(RIVALS)))
    page.screenshot(path=ROOT / "docs/screenshot.png", animations="disabled")


def main():
    with tempfile.TemporaryDirectory() as data_dir, sync_playwright() as playwright:
        server = Server(data_dir)
        server.run("migrate").check_returncode()
        server.shell(TODAYS_RACE)
        try:
            photograph(server.start(), playwright.chromium.launch(executable_path=needs.chromium()))
        finally:
            server.stop()


if __name__ == "__main__":
    main()

"""Regenerates docs/screenshot.png from a real server: `python -m tests.browser.screenshot`."""

import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.browser.seat import Seat
from tests.support import needs
from tests.support.server import ROOT, Server
from tests.winning import LINE

MOVES_SHOWN = 62
RIVALS = {"Quick Heron 12": 120, "Calm Otter 48": 85, "Keen Wren 7": 40}


AT_A_HUMAN_PACE = """
from datetime import timedelta
from django.db.models import F
from games.models import Game
Game.objects.update(started_at=F("started_at") - timedelta(seconds=160))
"""


def photograph(server, browser):
    for name, moves in RIVALS.items():
        rival = server.player(name)
        rival.play(rival.post("/races/today/games")["id"], LINE[:moves])
    page = browser.new_context(viewport={"width": 1440, "height": 820}).new_page()
    seat = Seat(page, server.url)
    game = seat.start("/races/today/games", LINE[:MOVES_SHOWN])
    server.shell(AT_A_HUMAN_PACE)
    seat.open(game, MOVES_SHOWN)
    expect(page.locator(".track")).to_contain_text(next(iter(RIVALS)))
    page.screenshot(path=ROOT / "docs/screenshot.png", animations="disabled")


def main():
    with tempfile.TemporaryDirectory() as data_dir, sync_playwright() as playwright:
        server = Server(data_dir).seed().start()
        try:
            photograph(server, playwright.chromium.launch(executable_path=needs.chromium()))
        finally:
            server.stop()


if __name__ == "__main__":
    main()

"""A daily is raced through a restart, watched meanwhile, and replayed afterwards."""

import time

from playwright.sync_api import expect

from tests.winning import LINE


def test_a_restart_is_given_back_and_the_table_says_so(server, visit):
    lost_links = ("net::ERR_", "WebSocket")
    racer, watcher = (visit(server, expected=lost_links) for _ in range(2))
    game = racer.start("/races/today/games", moves=LINE[:2])
    watcher.peek().open(game, 2)
    server.stop()
    time.sleep(5)
    server.start()

    for seat in (racer, watcher):
        expect(seat.page.get_by_text("given back").first).to_be_visible()
    racer.play(LINE[2:4], racer.type, 2)
    watcher.reach(4)
    racer.resign()
    watcher.reach(5)
    watcher.page.goto("about:blank")
    watcher.open(game, 3, "#3")
    seconds = racer.frames(game)[3]["elapsed_ms"] // 1000
    expect(watcher.page.locator("#clock")).to_have_text(f"{seconds // 60}:{seconds % 60:02}")
    expect(watcher.page.locator("#paused")).to_be_visible()

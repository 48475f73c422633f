"""The pages send what `make bench` has its players send, and nothing else."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks import race
from tests.browser.field import enter
from tests.support.acting import until_home
from tests.support.waiting import until


def test_a_table_and_the_home_page_send_only_what_the_benchmark_does(server, visit):
    # A field so big that the player's own row is not among the hundred that are pushed.
    enter(server, *[(f"Rival {n}", len(until_home(3)), 1 + n, True) for n in range(110)])
    today, seat = server.visitor().get("/races/today")["race"], visit(server)
    page, opened, sent, requests, heard = seat.page, [], [], [], []

    def watch(socket):
        opened.append(urlsplit(socket.url).path)
        socket.on("framesent", lambda text: sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: heard.append(json.loads(text)["type"]))

    def answered():
        page.wait_for_timeout(50)
        return heard.count("clock") >= len(opened) + sent.count(json.loads(race.PING))

    def a_minute_passes():
        """Any timer that polls goes off. The steps give each ping time to be answered."""
        for _ in range(15):
            page.clock.run_for(4000)
            until(answered)

    page.clock.install()
    page.on("websocket", watch)
    page.on("request", lambda request: requests.append(urlsplit(request.url).path))
    game = seat.start("/races/today/games")
    expect(page.locator(".lane.you")).to_contain_text("111th of 111")
    requests.clear()
    moves = until_home(4)
    seat.play(moves, seat.click)
    expect(page.locator(".lane.you")).to_contain_text("1st of 111")
    a_minute_passes()
    assert set(opened) == set(race.table_sockets(today, game))
    commands = [{"seq": seq, "action": move} for seq, move in enumerate(moves)]
    assert [message for message in sent if message != json.loads(race.PING)] == commands
    assert [path for path in requests if not path.startswith("/static/")] == []

    for noted in (opened, sent, heard):
        noted.clear()
    page.goto(server.url)
    expect(page.locator(".tile")).to_have_count(1)
    requests.clear()
    a_minute_passes()
    assert set(opened) == set(race.home_sockets(today))
    assert [path for path in requests if not path.startswith("/static/")] == []

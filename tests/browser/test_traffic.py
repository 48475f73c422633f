"""The pages send what `make bench` has its players send, and nothing else."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks import browsers, race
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
    # A newcomer's home page holds the most.
    page.context.clear_cookies()
    page.goto(server.url)
    expect(page.locator(".tile")).to_have_count(1)
    requests.clear()
    a_minute_passes()
    assert set(opened) == set(race.home_sockets(today))
    assert [path for path in requests if not path.startswith("/static/")] == []


def _noting(page):
    """The paths of a page's sockets, and of its requests that reach a view."""
    opened, asked = [], []
    page.on("websocket", lambda socket: opened.append(urlsplit(socket.url).path))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")

    def note(event):
        reply, (_, _, path, query, _) = event["response"], urlsplit(event["response"]["url"])
        if not (
            reply.get("fromDiskCache") or path.startswith("/static/") or event["type"] == "Image"
        ):
            asked.append(path + f"?{query}" * path.startswith("/api/") * bool(query))

    network.on("Network.responseReceived", note)
    return opened, asked


def test_a_waiting_room_and_a_replay_send_only_what_the_benchmark_does(server, visit):
    host, seat = server.player("Host"), visit(server)
    page, race_id = seat.page, host.post("/races")["race"]
    page.goto(f"{server.url}/races/{race_id}")
    page.get_by_role("button", name="Join the race").click()
    expect(page.get_by_text("You are in.")).to_be_visible()

    opened, asked = _noting(page)
    page.reload()
    expect(page.locator("#entrants .you")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert set(opened) == {browsers.waiting_room_socket(race_id)}
    assert set(asked) <= {f"/races/{race_id}", f"/races/{race_id}/table"}

    opened.clear(), asked.clear()
    host.post(f"/races/{race_id}/start")
    page.wait_for_url("**/games/*")
    seat.reach(0)
    expect(page.locator(".lane.you")).to_be_visible()
    own = page.url.rsplit("/", 1)[1]
    assert (set(opened), asked) == (set(race.table_sockets(race_id, own)), [])

    hosts = host.post(f"/races/{race_id}/games")["id"]
    host.play(hosts, ["s", "resign"])
    host.post(f"/races/{race_id}/end", {"seconds": 0})
    page.goto("about:blank")
    opened.clear(), asked.clear()
    page.goto(f"{server.url}/races/{race_id}/replay")
    expect(page.locator(".board[data-seq]")).to_have_count(2)
    page.wait_for_load_state("networkidle")
    boards = [path for game in (own, hosts) for path in browsers.board_requests(game)]
    pages = {f"/races/{race_id}/replay", browsers.odds_request(race_id)}
    assert (opened, set(asked)) == ([], {*pages, *boards})

"""The daily race in a browser: entering, ghosts, the veil, standings and the race replay."""

import re

from playwright.sync_api import expect

from tests.browser import field
from tests.winning import LINE


def lane(seat, game):
    return seat.page.locator(f'.lane[data-game="{game}"] .lane-home')


def home_at(frames, ms):
    return [frame for frame in frames if frame["elapsed_ms"] <= ms][-1]["progress"]["home"]


def frames_of(server, game):
    return server.visitor().get(f"/games/{game}/frames")["frames"]


def test_one_click_starts_the_race_and_the_result_can_be_shared(server, visit, assert_accessible):
    (winner,) = field.enter(server, ("Grace", len(LINE), 2000, True))
    ada, onlooker = visit(server, permissions=["clipboard-read", "clipboard-write"]), visit(server)
    onlooker.page.goto(server.url)
    ada.page.goto(server.url)
    ada.button("Start").click()
    ada.reach(0)
    game = ada.page.url.rpartition("/")[2]
    name = server.visitor().get(f"/games/{game}")["player"]["name"]
    expect(onlooker.page.locator("#standings tr", has_text=name)).to_contain_text("Playing")
    ada.play(LINE[:1], ada.type)
    expect(onlooker.page.locator(".tile", has_text=name).locator(".board.veiled")).to_be_visible()
    assert_accessible(onlooker.page)

    ada.page.go_back()
    expect(ada.page.get_by_role("link", name="Resume your game")).to_be_visible()
    for seq, action in enumerate([*LINE[1:12], "resign"], 1):
        last = ada.post(f"/games/{game}/commands", {"seq": seq, "action": action})
    ada.button("Copy result").click()
    expect(ada.page.locator("#toast")).to_have_text("Copied.")
    day = server.visitor().get("/races/today")["race"]
    assert re.fullmatch(
        f"Rankfile daily {day}\n🟨⬜{{7}}\n{last['progress']['home']} of 104 home in \\d+:\\d\\d, "
        f"2nd of 2 so far\n{server.url}/races/{day}",
        ada.page.evaluate("navigator.clipboard.readText()"),
    )
    expect(ada.button("Try this deal again, unranked")).to_be_visible()
    assert_accessible(ada.page)
    ada.page.get_by_role("link", name="My replay").click()
    ada.page.get_by_role("link", name="Me against the leader").click()
    ada.page.wait_for_url(f"**/compare/{game}/{winner}")


def test_a_ghost_is_where_its_events_put_it_at_the_viewers_own_time(server, visit):
    ada = visit(server)
    me = ada.post("/session")["id"]
    # Ada is 25 minutes in. The slow ghost moves every ten, so it holds still while it is read.
    first_home = next(n for n, move in enumerate(LINE, 1) if move.endswith("^"))
    mine, quick, slow = field.enter(
        server,
        (me, 50, 30_000, False),
        ("Quick", len(LINE), 5000, True),
        ("Slow", 60, 1_200_000 // first_home, True),
    )
    frames = {game: frames_of(server, game) for game in (mine, quick, slow)}
    ada.open(mine, 50)
    so_far = home_at(frames[slow], 25 * 60_000)
    assert 0 < so_far == home_at(frames[slow], 27 * 60_000) < frames[slow][-1]["progress"]["home"]
    expect(lane(ada, slow)).to_have_text(str(so_far))
    expect(ada.page.locator(".lane").first).to_have_text(re.compile("Quick.*Won in 19:15.*104"))
    expect(ada.page.locator(".lane.bot")).to_contain_text("House bot")

    ada.post(f"/games/{mine}/commands", {"seq": 50, "action": "resign"})
    for seq in (3, 17, 30):
        ada.page.goto("about:blank")
        ada.open(mine, seq, f"#{seq}")
        for game, stored in frames.items():
            expect(lane(ada, game)).to_have_text(str(home_at(stored, seq * 30_000)))


def test_the_veil_lifts_without_a_reload(server, visit, assert_accessible):
    field.enter(server, ("Grace", 80, 2000, False))
    peeker, racer = visit(server), visit(server)
    game = racer.post("/races/today/games")["id"]
    for seat in (peeker, racer):
        seat.page.goto(f"{server.url}/races/today")
        seat.page.evaluate("window.stayed = true")
        expect(seat.page.locator(".lane").first).to_contain_text("Grace")
        expect(seat.page.locator(".tile", has_text="Grace").locator("[data-card]")).to_have_count(0)
    expect(peeker.page.get_by_text("A referee sets aside")).to_be_visible()
    expect(peeker.page.locator("#chart g")).to_have_count(3)
    assert_accessible(peeker.page)

    peeker.button("Show me the cards").click()
    assert_accessible(peeker.page)
    peeker.button("Keep my ranked try").click()
    expect(peeker.button("Start")).to_be_visible()
    peeker.button("Show me the cards").click()
    peeker.button("Give it up and look").click()
    racer.post(f"/games/{game}/commands", {"seq": 0, "action": "resign"})
    for seat in (peeker, racer):
        board = seat.page.locator(".tile", has_text="Grace").locator(".board:not(.veiled)")
        expect(board).to_be_visible()
        expect(board).to_have_attribute("data-seq", "80")
        assert seat.page.evaluate("window.stayed")
    expect(peeker.button("Play unranked")).to_be_visible()
    assert_accessible(racer.page)


def test_standings_stress_what_decided_each_place_and_always_hold_your_row(server, visit):
    ada = visit(server)
    me = ada.post("/session")["id"]
    winners = [("First", len(LINE), 1000, True), ("Second", len(LINE), 1001, True)]
    crowd = [(f"Level {n}", 20, 1000, True) for n in range(110)]
    field.enter(server, *winners, ("Third", 100, 1000, True), *crowd, (me, 0, 1000, True))
    ada.page.goto(f"{server.url}/races/today")
    rows = ada.page.locator("#standings tbody tr")
    third = rows.nth(2).locator("td").nth(2).inner_text()
    assert rows.locator("b").all_inner_texts()[:3] == ["3:51.000", "3:51.231", third]
    assert rows.locator("[data-place]").all_inner_texts()[:6] == list("123444")
    expect(rows.last).to_have_class(re.compile("you"))
    expect(rows.last.locator("[data-place]")).to_have_text("114")
    for count in (101, 115):
        ada.button("Show more").click()
        expect(rows).to_have_count(count)
    expect(ada.button("Show more")).to_be_hidden()


def test_a_race_replays_with_everyone_on_one_clock(server, visit, assert_accessible):
    games = field.enter(server, ("Quick", len(LINE), 1000, True), ("Slow", 100, 4000, True))
    seat = visit(server)
    seat.page.goto(f"{server.url}/races/today/replay")
    expect(lane(seat, games[0])).to_have_text("0")
    expect(seat.page.locator(".tile")).to_have_count(0)

    seat.peek().page.reload()
    seat.page.get_by_role("slider").fill("120")
    expect(seat.page.locator("#time")).to_have_text("2:00")
    for game, name, seq in zip(games, ("Quick", "Slow"), (120, 30), strict=True):
        board = seat.page.locator(".tile", has_text=name).locator(".board")
        expect(board).to_have_attribute("data-seq", str(seq))
        expect(lane(seat, game)).to_have_text(str(home_at(frames_of(server, game), 120_000)))
    assert_accessible(seat.page)
    seat.page.get_by_role("slider").fill("402")
    seat.button("Play").click()
    expect(seat.page.locator(".lane", has_text="Slow")).to_contain_text("Resigned")

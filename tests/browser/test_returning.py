"""Someone who comes back: a day's game in two sittings and on two devices, friends, and dares."""

import re

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.cluster import rigged
from tests.support.acting import until_home
from tests.support.waiting import until
from tests.winning import FINISH_AT, LINE

HOUR = 3600
LOST = ("WebSocket connection", "ERR_CONNECTION", "404")


def move_on(server, seconds):
    """The clock moves as if the server had been up meanwhile, so that no outage is given back."""
    server.stop()
    server.env["AHEAD"] = str(float(server.env.get("AHEAD", 0)) + seconds)
    server.shell(
        "from datetime import timedelta; from django.db.models import F;"
        "from games.models import Pulse;"
        f"Pulse.objects.update(at=F('at') + timedelta(seconds={seconds}))"
    )
    server.start()


def device_link(seat):
    seat.page.goto(f"{seat.url}/account")
    seat.button("Carry on from another device").tap()
    return seat.page.get_by_label("The link", exact=True).input_value()


def test_a_daily_is_begun_in_the_morning_and_finished_in_the_evening_on_another_device(
    serve, visit
):
    server = serve(**rigged.OPTIONS)
    move_on(server, -4 * HOUR)
    phone, tablet, late = (visit(server, **PHONE, expected=LOST) for _ in range(3))
    bea = server.player("Bea")
    bea.play(bea.post("/races/today/games")["id"], [*until_home(5), "resign"])
    phone.page.goto(phone.url)
    expect(phone.button("Start")).to_be_in_viewport(ratio=1)
    phone.button("Start").tap()
    phone.reach(0)
    game = phone.page.url.rpartition("/")[2]
    phone.play(LINE[:3], phone.tap)
    phone.page.goto(phone.url)
    phone.button("Follow Bea").tap()
    expect(phone.button("Follow Bea")).to_have_attribute("aria-pressed", "true")
    too_old = device_link(phone)

    move_on(server, 11 * 60)
    assert late.page.goto(too_old).status == 404
    move_on(server, 11 * HOUR)
    row = next(row for row in bea.get("/races/today")["rows"] if row["game"] == game)
    assert (row["status"], row["away"]) == ("playing", True)
    phone.page.goto(phone.url)
    expect(phone.page.get_by_role("link", name="Resume your game")).to_be_in_viewport(ratio=1)

    link = device_link(phone)
    # As a chat does, for its preview.
    assert server.visitor().http.get(link).status_code == 200
    tablet.page.goto(link)
    tablet.button("Yes, carry on here").tap()
    tablet.reach(3)
    tablet.play_by_socket(game, LINE[3:FINISH_AT], 3)
    tablet.button("Finish").tap()
    expect(tablet.page.locator("#ending-time")).to_have_text(re.compile(r"11:1\d:\d\d"))
    assert late.page.goto(link).status == 404
    expect(late.page.get_by_text("This link has been used")).to_be_visible()

    today = bea.get("/races/today")["race"]
    # The ending is still fetching its replay, which a stopped server would fail.
    tablet.page.goto("about:blank")
    move_on(server, 12 * HOUR)
    until(lambda: bea.get(f"/races/{today}")["state"] == "closed")
    for seat in (phone, tablet):
        seat.page.goto(seat.url)
        expect(seat.button("Start")).to_be_in_viewport(ratio=1)
        expect(seat.page.locator("#yesterday li")).to_have_text(
            [re.compile("1st of 2 Won in 11:"), "Bea, 2nd 5 home"]
        )
        expect(seat.page.get_by_text("1-day streak")).to_be_visible()
        expect(seat.page.get_by_text("solitaire with two packs")).to_have_count(0)


def test_the_standings_are_filtered_to_those_whom_you_follow(
    shared_server, visit, assert_accessible
):
    others = [shared_server.player(name) for name in ("Ann", "Bea", "Cy")]
    for cards, player in enumerate(others, 1):
        player.play(player.post("/races/today/games")["id"], [*until_home(cards), "resign"])
    seat = visit(shared_server)
    seat.page.goto(f"{seat.url}/players/{others[1].id}")
    seat.button("Follow").click()
    expect(seat.button("Follow")).to_have_attribute("aria-pressed", "true")
    rows = seat.page.locator("#standings tbody tr")
    seat.page.goto(f"{seat.url}/races/today")
    seat.button("Only those I follow").click()
    expect(rows).to_have_text([re.compile("^2Bea")])
    assert_accessible(seat.page)
    seat.page.goto(seat.url)
    expect(rows).to_have_text([re.compile("^2Bea")])
    seat.button("Follow Bea").click()
    expect(rows).to_have_count(4)


def test_a_dare_is_played_beside_its_ghost_and_ends_on_the_two_games(shared_server, visit):
    ada = visit(shared_server)
    ada.page.add_init_script(
        "navigator.clipboard.writeText = async (text) => { window.copied = text }"
    )
    dared = ada.start(deal="1", moves=["s", "s"])
    ada.resign()
    ada.ending().get_by_role("button", name="Dare a friend").click()
    link = ada.page.wait_for_function("window.copied").json_value().split()[-1]
    assert link == f"{ada.url}/deals/1?against={dared}"

    bea = visit(shared_server, **PHONE)
    bea.page.goto(link)
    expect(bea.page.locator("[data-card], a[href*='/games/']")).to_have_count(0)
    bea.button("Play").tap()
    bea.reach(0)
    expect(bea.page.locator("#companion .lane")).to_have_count(2)
    bea.resign()
    expect(bea.ending()).to_contain_text("Level with")
    bea.page.get_by_role("link", name="Compare the two games").tap()
    bea.page.wait_for_url(f"**/compare/*/{dared}*")


def test_the_notice_of_another_game_goes_when_that_game_ends(shared_server, visit):
    seat = visit(shared_server)
    game = seat.post("/games")["id"]
    seat.page.goto(seat.url)
    expect(seat.page.locator("#unfinished")).to_be_visible()
    seat.play_by_socket(game, ["resign"])
    expect(seat.page.locator("#unfinished")).to_be_hidden()


def test_a_phone_says_that_a_try_is_unranked(shared_server, visit):
    seat = visit(shared_server, **PHONE)
    seat.practise()
    expect(seat.page.locator(".occasion").get_by_text("Unranked")).to_be_in_viewport()

"""The big screen with a large field, and the pages that follow a race from under the veil."""

import json
import re

from playwright.sync_api import expect

from tests.browser import field
from tests.browser.seat import PHONE, PROJECTOR
from tests.support.acting import until_home

SMALLEST_TEXT_IN_VIEW = """(lanes) => Math.min(...lanes.map((lane) => {
    const { top, left, bottom, right } = lane.getBoundingClientRect();
    const inView = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    return inView ? parseFloat(getComputedStyle(lane).fontSize) : 0;
}))"""

CLOSE_TODAY = (
    "from games.services.races import lifecycle; lifecycle.close(lifecycle.settled('today'))"
)


def test_a_daily_fills_the_screen_and_ends_on_a_podium(server, visit, assert_accessible):
    screen = visit(server, expected=["WebSocket", "ERR_CONNECTION"], **PROJECTOR)
    five, nine = len(until_home(5)), len(until_home(9))
    best = [("שרה כהן", nine, 1000, True), ("<i>Ada</i>", nine, 1000, True)]
    crowd = [("W" * 24, five, 1000 + n, True) for n in range(101)]
    field.enter(server, *best, *crowd[:27])
    screen.page.goto(f"{server.url}/races/today/screen")
    lanes = screen.page.locator(".lane")
    expect(lanes).to_have_count(30)
    assert lanes.evaluate_all(SMALLEST_TEXT_IN_VIEW) >= 28
    expect(screen.page.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(screen.page)

    field.enter(server, *crowd[27:])
    expect(screen.page.locator("#summary")).to_have_text("103 players · The top 100 are shown")
    expect(lanes).to_have_count(100)
    assert lanes.evaluate_all(SMALLEST_TEXT_IN_VIEW) >= 18

    screen.page.clock.set_fixed_time(0)
    server.shell(CLOSE_TODAY)
    steps = screen.page.locator("#podium li")
    expect(steps).to_contain_text(["4 cards ahead", "4 cards behind"])
    assert set(steps.first.locator("bdi").all_inner_texts()) == {"שרה כהן", "<i>Ada</i>"}
    assert steps.locator("b").all_inner_texts() == ["1st", "3rd"]
    expect(lanes.first.locator(".lane-place")).to_have_text("4")
    expect(screen.page.get_by_role("img", name="QR code")).to_be_hidden()
    assert_accessible(screen.page)

    # It goes on turning its pages, but does not leave for a page that it could not load.
    server.stop()
    expect(screen.page.get_by_text("The connection is lost")).to_be_visible()
    screen.page.clock.set_fixed_time(75)
    expect(lanes.last.locator(".lane-place")).to_have_text("100")


def test_tabs_from_before_a_guest_was_made_all_lose_their_veil(shared_server, visit):
    racer, rival = shared_server.player("Grace"), shared_server.player("Hal")
    game, running = (each.post("/races/today/games")["id"] for each in (racer, rival))
    rival.play(running, until_home(1))
    phone = visit(shared_server, **PHONE)
    phone.open(game, 0)
    racer.play(game, ["resign"])
    expect(phone.page.get_by_text("This game has ended. Resigned")).to_be_in_viewport()

    tabs = []
    for path in ("/", "/watch", "/races/today", "/races/today/replay", f"/games/{running}"):
        tabs.append(page := visit(shared_server, beside=phone).page)
        with page.expect_websocket():
            page.goto(shared_server.url + path)
        expect(page.locator(".board [data-card]")).to_have_count(0)
    phone.button("Show me the cards").click()
    phone.button("Give it up and look").click()
    for page in (phone.page, *tabs):
        expect(page.locator(".board [data-card]").first).to_be_visible()
    expect(tabs[0].get_by_role("button", name="Play unranked")).to_be_visible()


def test_a_leaders_board_stays_until_its_replacement_has_drawn(shared_server, visit):
    seat, held = visit(shared_server).peek(), []
    *leaders, late = (shared_server.player(f"Runner {n}") for n in range(5))
    for cards, player in enumerate(leaders, 2):
        player.play(player.post("/races/today/games")["id"], until_home(cards))
    game = late.post("/races/today/games")["id"]

    def hold_its_frames(route):
        held.append(route)
        route.connect_to_server().on_message(lambda text: game in text or route.send(text))

    seat.page.route_web_socket(re.compile("/boards"), hold_its_frames)
    seat.page.goto(f"{shared_server.url}/races/today")
    names = seat.page.locator(".tile:has([data-card]) bdi")
    expect(names).to_have_text([f"Runner {n}" for n in (3, 2, 1, 0)])

    frame = late.play(game, until_home(6))
    expect(seat.page.locator(".tile", has_text="Runner 0")).to_contain_text("5th place")
    expect(names).to_have_count(4)
    held[-1].send(json.dumps(frame))
    expect(names).to_have_text([f"Runner {n}" for n in (4, 3, 2, 1)])

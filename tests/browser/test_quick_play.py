"""With quick play on, and at the keyboard, the table plays only what was meant."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_connection import SLOW_LINK, TWO_ACES
from tests.support.waiting import until
from tests.winning import LINE

QUICK = 'localStorage.setItem("rankfile", JSON.stringify({ oneTap: true, safeHome: true }));'
ONE_TAP = QUICK.replace("safeHome: true", "safeHome: false")
DEAL_23 = ["bf", "i^", "ca", "s", "w^", "s"]


@pytest.fixture
def phone(shared_server, visit):
    def phone(script):
        seat = visit(shared_server, **PHONE, expected=["WebSocket connection", "ERR_INTERNET"])
        seat.page.context.add_init_script(script)
        return seat

    return phone


def test_a_tap_on_the_card_that_a_hint_lit_goes_to_the_lit_target(phone):
    seat = phone(ONE_TAP)
    game = seat.start(deal="23", moves=DEAL_23)
    # One tap would send this 2 home.
    lit = "wd"
    seat.page.route("**/hint", lambda it: it.fulfill(json={"move": lit, "reason": "So."}))
    seat.button("Hint").tap()
    expect(seat.page.locator("#advice")).to_have_text("So.")
    seat.page.touchscreen.tap(*seat.points(lit)[0])
    assert seat.actions_once_drained(game) == [*DEAL_23, lit]


def test_the_tap_that_closes_the_menu_turns_no_card(phone):
    seat = phone(ONE_TAP)
    game = seat.practise()
    seat.page.locator("#menu-switch").tap()
    menu = seat.page.locator("#site-nav").bounding_box()
    seat.page.evaluate("document.querySelector('#site-nav').style.visibility = 'hidden'")
    assert seat.point("s")[1] > menu["y"]
    seat.tap("s")
    expect(seat.page.locator("#menu-switch")).to_have_attribute("aria-expanded", "false")
    assert seat.actions_once_drained(game) == []


def test_three_quick_taps_play_one_card(phone):
    seat = phone(ONE_TAP)
    game = seat.practise(LINE[:TWO_ACES])
    x, y = seat.point("b")
    device, now = seat.page.context.new_cdp_session(seat.page), time.time()
    for step, points in enumerate([[{"x": x, "y": y}], []] * 3):
        touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        device.send("Input.dispatchTouchEvent", touch | {"timestamp": now + step * 0.075})
    assert seat.actions_once_drained(game) == [*LINE[:TWO_ACES], "b^"]


def test_an_idle_tab_sends_no_safe_card_home(phone, shared_server, visit):
    seat = phone(QUICK + SLOW_LINK)
    game = seat.start(deal="19933662839079985657", moves=["e^"])
    idle = visit(shared_server, beside=seat)
    idle.open(game, 1)
    seat.play(["ae", "hj", "s", "ih"], seat.type, 1)
    # After the first of these a card is safe, which only the idle tab has time to send.
    seat.page.keyboard.type("ic s wf ec2")
    stored = until(lambda: len(frames := seat.frames(game)) > 9 and frames)
    assert [frame["action"] for frame in stored[6:10]] == ["ic", "s", "wf", "ec2"]


def test_a_reload_keeps_the_moves_that_were_stored_or_made_while_the_new_page_was_on_its_way(phone):
    seat = phone(SLOW_LINK)
    game = seat.practise()
    as_dealt = seat.page.request.get(seat.page.url)
    seat.play(LINE[:2], seat.type)
    seat.page.evaluate("link.held = []")
    seat.type(LINE[2] + LINE[3])
    seat.page.route(seat.page.url, lambda route: route.fulfill(response=as_dealt))
    # Chromium takes a page that no socket served for a public one.
    seat.page.context.grant_permissions(["local-network-access"])
    seat.page.on("dialog", lambda dialog: dialog.accept())
    seat.page.reload()
    seat.reach(4)
    expect(seat.page.locator("#toast")).to_be_empty()
    assert seat.actions_once_drained(game) == LINE[:4]


def test_cut_off_after_a_reload_an_undo_shows_at_once_or_is_dropped(phone):
    seat = phone(ONE_TAP)
    game = seat.practise(["s"] * 12)
    seat.page.context.set_offline(True)
    expect(seat.page.get_by_text("Connection lost")).to_be_visible()
    for _ in range(12):
        seat.page.keyboard.press("u")
    expect(seat.page.locator("#count-stock")).to_have_text("62")
    expect(seat.page.locator("#toast")).to_contain_text("dropped")
    seat.page.context.set_offline(False)
    assert seat.actions_once_drained(game) == ["s"] * 12 + ["undo"] * 10


def test_one_tap_plays_at_once_while_another_card_is_being_turned(phone):
    seat = phone(ONE_TAP + SLOW_LINK)
    seat.practise()
    seat.page.evaluate("link.held = []")
    for pile in "fb":
        seat.page.touchscreen.tap(*seat.point(pile))
    assert seat.piles()[2] == ["JC", "TD"]


def test_how_many_cards_waits_for_its_answer_and_backspace_puts_a_card_back(phone):
    seat = phone("")
    at = LINE.index("ac7")
    game = seat.practise(LINE[:at])
    page = seat.page
    page.clock.install()
    page.keyboard.type("ac")
    page.clock.fast_forward(60_000)
    expect(page.locator("#toast")).to_contain_text("How many cards?")
    page.keyboard.press("Backspace")
    for wrong in ("b", "ba"):
        page.keyboard.type(wrong)
        page.keyboard.press("Backspace")
    page.keyboard.type("ac7")
    assert seat.actions_once_drained(game) == LINE[: at + 1]

"""The table on a slow link, a broken one, and in two tabs: no gesture is lost or doubled."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE, piles_of
from tests.winning import FINISH_AT, LINE

# Commands take 200 ms longer, or wait in `link.held` while that is a list.
SLOW_LINK = """
    window.link = { held: null };
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        const go = () => this.readyState === WebSocket.OPEN && send.call(this, data);
        if (link.held && data.includes("action")) link.held.push(go);
        else setTimeout(go, 200);
    };
    link.release = () => { for (const go of link.held) go(); link.held = null; };
"""

# Notes what is moving at the first animation frame after each press is let go.
WATCH_FLIGHTS = """() => {
    window.flights = [];
    addEventListener("pointerup", () => requestAnimationFrame(() => flights.push(
        document.getAnimations()
            .filter((a) => a.playState === "running" && "translate" in a.effect.getKeyframes()[0])
            .map((a) => a.effect.target.parentElement.dataset.pile))));
}"""

# After this many moves, column b shows an ace of hearts and hides the other one.
TWO_ACES = 20
REFUSED = ("WebSocket connection", "ERR_CONNECTION")


@pytest.fixture
def slow(shared_server, visit):
    seat = visit(shared_server, **PHONE, reduced_motion="no-preference")
    seat.page.context.add_init_script(SLOW_LINK)
    return seat


def test_a_card_is_moving_by_the_next_animation_frame_before_the_server_answers(slow):
    slow.practise()
    slow.page.evaluate(WATCH_FLIGHTS)
    slow.page.evaluate("link.held = []")
    for action, target, taps in [("fi", "i", 2), ("bc", "c", 4), ("s", "w", 5)]:
        slow.tap(action)
        slow.page.wait_for_function("(taps) => flights.length === taps", arg=taps)
        assert target in slow.page.evaluate("flights.at(-1)")
    assert slow.board.get_attribute("data-seq") == "0"


def test_nothing_glides_when_the_system_asks_for_reduced_motion(shared_server, visit):
    seat = visit(shared_server, reduced_motion="reduce")
    seat.practise()
    seat.page.evaluate(WATCH_FLIGHTS)
    seat.click("fi")
    seat.page.wait_for_function("() => flights.length === 2")
    assert seat.page.evaluate("flights") == [[], []]


def test_ten_quick_taps_on_the_stock_turn_ten_cards(slow):
    game = slow.practise()
    stock = slow.point("s")
    for _ in range(10):
        slow.page.touchscreen.tap(*stock)
    assert slow.actions_once_drained(game) == ["s"] * 10


@pytest.mark.parametrize(("one_tap", "apart"), [(False, 0.12), (True, 0.12), (True, 0.4)])
def test_a_double_tap_during_an_animation_makes_one_move(slow, one_tap, apart):
    game = slow.practise(LINE[:TWO_ACES])
    if one_tap:
        slow.prefer("One-tap moves")
    ace = slow.point("b")
    slow.tap("s")
    slow.double_tap(ace, apart)
    assert slow.actions_once_drained(game) == [*LINE[:TWO_ACES], "s", "b^"]


def test_a_gesture_on_a_card_not_yet_seen_waits_for_its_frame(slow):
    game = slow.practise()
    slow.page.evaluate("link.held = []")
    # The first turns up an ace, which goes home; the second an 8, which cannot.
    slow.type("fif^f^s")
    slow.page.evaluate("link.release()")
    assert slow.actions_once_drained(game) == ["fi", "f^", "s"]


def test_two_tabs_that_move_at_once_store_one_move_and_show_one_board(slow, shared_server, visit):
    game = slow.practise()
    other = visit(shared_server, beside=slow)
    other.open(game, 0)
    for tab, keys in [(slow, "fi"), (other, "bcs")]:
        tab.page.evaluate("link.held = []")
        tab.type(keys)
        tab.page.wait_for_function("() => link.held.length")
    slow.page.evaluate("link.release()")
    expect(other.page.locator("#toast")).to_contain_text("another tab")
    other.page.evaluate("link.release()")

    slow.reach(1)
    assert slow.piles() == other.piles() == piles_of(slow.frames(game)[1])
    assert other.actions_once_drained(game) == ["fi"]


def test_a_player_sees_a_lost_connection_and_loses_no_move(server, visit):
    seat = visit(server, expected=REFUSED)
    game = seat.start("/races/today/games")
    seat.play(LINE[:3], seat.click)
    server.kill()
    notice = seat.page.get_by_text("Connection lost")
    expect(notice).to_be_visible()
    # The second turn of the stock would bury a card that cannot be shown.
    seat.type("s" + "".join(LINE[3:5]))
    expect(seat.page.locator("#toast")).to_contain_text("The stock waits")

    server.start()
    expect(notice).to_be_hidden()
    seat.reach(5)
    before = seat.piles()
    seat.page.reload()
    seat.reach(5)
    assert seat.piles() == before
    seat.play(LINE[5:7], seat.click, 5)
    assert [frame["action"] for frame in seat.frames(game)[1:]] == LINE[:7]

    server.kill()
    seat.resign()
    expect(seat.page.get_by_text("Your resignation is not saved yet.")).to_be_visible()


def test_a_link_that_goes_silent_is_replaced_and_the_move_sent_again(slow):
    game = slow.practise()
    slow.page.evaluate("link.held = []")
    slow.type("s")
    slow.page.wait_for_function("() => link.held.length && !(link.held = null)")
    slow.reach(1)
    assert slow.actions_once_drained(game) == ["s"]


def test_a_silent_link_buries_no_card_and_a_reload_keeps_the_move_on_show(slow):
    game = slow.practise()
    slow.page.evaluate("link.held = []")
    for action in ["s", "s", "s", "fi"]:
        slow.tap(action)
    expect(slow.page.locator("#count-stock")).to_have_text("63")
    asked = []
    slow.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    slow.page.reload()
    slow.reach(2)
    assert asked == ["beforeunload"]
    assert slow.actions_once_drained(game) == ["s", "fi"]


def test_a_second_press_of_finish_or_any_other_gesture_meanwhile_is_ignored(slow):
    slow.practise(LINE[:FINISH_AT])
    slow.page.evaluate("""() => {
        window.said = "";
        new MutationObserver(() => (said += toast.textContent)).observe(toast, { childList: true });
        finish.addEventListener("click", () => setInterval(() => {
            finish.click();
            undo.click();
        }, 20), { once: true });
    }""")
    slow.button("Finish").tap()
    expect(slow.ending()).to_contain_text("You won!")
    assert slow.page.evaluate("said") == ""


def test_the_count_of_moves_survives_missed_frames(shared_server, visit):
    seat = visit(shared_server)

    def only_the_last(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(
            lambda text: json.loads(text).get("seq") in (1, 2, 3) or page_side.send(text)
        )

    seat.page.route_web_socket("**/games/*", only_the_last)
    game = seat.start(deal="1")
    for seq, action in enumerate(["s", "s", "s", "undo"]):
        seat.post(f"/games/{game}/commands", {"seq": seq, "action": action})
    expect(seat.page.locator("#count-moves")).to_have_text("2")

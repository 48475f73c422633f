"""Each gesture makes the move that was meant, or says why it cannot."""

import pytest
from playwright.sync_api import expect

from tests.browser import field
from tests.browser.positions import dead_end
from tests.winning import FINISH_AT, LINE

# After this many moves, column b is empty and column c ends in J♣ 10♦ 9♣ 8♥.
EMPTY_B = 22


@pytest.fixture
def seat(shared_server, visit):
    return visit(shared_server)


def lit(seat):
    return seat.board.locator(".target").evaluate_all("all => all.map(p => p.dataset.pile)")


def test_legal_targets_light_up_and_a_near_drop_counts(seat):
    seat.practise(LINE[:EMPTY_B])
    seat.page.mouse.click(*seat.point("c", 4))
    assert lit(seat) == ["b", "d", "e"]

    (x, y), (beyond, _) = seat.point("b"), seat.point("a")
    seat.drag_between(seat.point("c", 4), (x + 0.7 * (beyond - x), y + 300))
    seat.reach(EMPTY_B + 1)
    assert seat.piles()[1] == ["JC", "TD", "9C", "8H"]
    assert lit(seat) == []


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("ea", "The 4♦ needs a black 5."),
        ("ae", "The K♦ can only move to an empty column."),
        ("e^", "The 4♦ needs a foundation that ends in the 3 of its suit."),
    ],
)
def test_a_refused_drop_slides_back_and_says_what_the_server_would(
    seat, shared_server, action, why
):
    game = seat.practise()
    card = seat.board.locator(f"[data-pile={action[0]}] [data-card]")
    place = card.bounding_box()
    seat.drag(action)
    expect(seat.page.locator("#toast")).to_have_text(why)
    assert card.bounding_box() == place

    other = shared_server.player()
    same = other.post("/races/today/games")["id"]
    refusal = other.http.post(f"/games/{same}/commands", json={"seq": 0, "action": action})
    assert refusal.json()["message"] == why
    assert shared_server.visitor().get(f"/games/{game}")["frame"]["seq"] == 0


def test_the_tables_forecast_agrees_with_every_frame_of_a_game(seat, shared_server):
    player = shared_server.player()
    game = player.post("/races/today/games")["id"]
    player.play(game, [*LINE[:FINISH_AT], "finish"])
    frames = player.get(f"/games/{game}/frames")["frames"]
    seat.page.goto(f"{seat.url}/how-to-play")
    foreseen = seat.page.evaluate(
        """async (frames) => {
            const script = document.querySelector("script[src$='header.js']").src;
            const { movesFor } = await import(new URL("../play/judge.js", script));
            const { notation } = await import(new URL("../board/moves.js", script));
            const holds = [..."abcdefghijw"].flatMap((from) =>
                Array.from({ length: 13 }, (_, i) => ({ from, count: i + 1, exact: true })));
            return frames.map((frame) =>
                holds.flatMap((held) => movesFor(frame, held)).map(notation).sort());
        }""",
        frames,
    )
    assert foreseen == [[move for move in frame["legal"] if move != "s"] for frame in frames]


def test_any_foundation_takes_any_suit(seat):
    seat.practise(LINE[:1])
    seat.board.locator("[data-pile=f] [data-card]").click()
    seat.board.locator("[data-pile='^']").last.click()
    seat.reach(2)
    assert seat.piles()[12:] == [[], [], ["AD"], [], [], [], [], []]


@pytest.mark.parametrize("held", ["f", "b"])
def test_a_double_tap_sends_a_card_home_whatever_was_in_hand(shared_server, visit, held):
    seat = visit(shared_server, has_touch=True)
    seat.practise(LINE[:1])
    seat.page.touchscreen.tap(*seat.point(held))
    seat.page.wait_for_function(
        "(since) => performance.now() > since + 500", arg=seat.page.evaluate("performance.now()")
    )
    seat.double_tap(seat.point("f"))
    seat.reach(2)
    assert seat.piles()[14] == ["AD"]


def test_a_pen_or_finger_drags(shared_server, visit):
    seat = visit(shared_server, has_touch=True)
    seat.practise()
    device = seat.page.context.new_cdp_session(seat.page)
    start, end = ({"x": x, "y": y} for x, y in seat.points("fi"))
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    seat.reach(1)

    start, end = ({"x": x, "y": y} for x, y in seat.points("f^"))
    pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
    for kind, point in [("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)]:
        device.send("Input.dispatchMouseEvent", {"type": kind, **point, **pen})
    seat.reach(2)


def test_one_tap_plays_the_best_target_and_is_remembered(seat):
    seat.practise(LINE[:EMPTY_B])
    seat.prefer("One-tap moves")
    seat.page.reload()
    seat.reach(EMPTY_B)
    seat.page.mouse.click(*seat.point("c", 4))
    seat.reach(EMPTY_B + 1)
    assert seat.piles()[1:4] == [[], ["2S"], ["KC", "QD", "JC", "TD", "9C", "8H"]]


def test_a_safe_card_goes_home_only_once_that_is_asked_for_and_an_undo_holds(seat):
    seat.practise()
    seat.play(["fi", "s"], seat.click)
    assert seat.piles()[5] == ["AD"]

    seat.prefer("Send safe cards home")
    seat.reach(3)
    assert seat.piles()[14] == ["AD"]
    seat.play(["u", "u"], seat.type, 3)
    assert (seat.piles()[5], seat.piles()[11]) == (["AD"], [])


@pytest.mark.parametrize(
    ("keys", "moved"),
    [
        (["c", "b"], ["8H"]),
        (["c", "b", "3"], ["TD", "9C", "8H"]),
        (["c", "Shift+B"], ["JC", "TD", "9C", "8H"]),
        ([*["ArrowRight"] * 3, "Enter", "ArrowUp", "ArrowLeft", "Enter"], ["9C", "8H"]),
    ],
)
def test_the_keyboard_chooses_how_much_of_a_run_fills_an_empty_column(seat, keys, moved):
    seat.practise(LINE[:EMPTY_B])
    for key in keys:
        seat.page.keyboard.press(key)
    seat.reach(EMPTY_B + 1)
    assert seat.piles()[1] == moved


def test_piles_have_names_moves_are_announced_and_the_keys_are_listed(seat):
    seat.practise()
    # A screen reader presses a pile without a pointer.
    seat.button("Column f: 3 face down, 9 of diamonds").dispatch_event("click")
    expect(seat.page.locator("#announcer")).to_have_text("Holding 9 of diamonds. Can go: i.")
    seat.button("Column i: 3 face down, 10 of clubs").dispatch_event("click")
    expect(seat.page.locator("#announcer")).to_have_text(
        "9 of diamonds onto 10 of clubs in column i, showing ace of diamonds"
    )
    seat.page.keyboard.press("?")
    expect(seat.page.get_by_role("dialog", name="Keys")).to_contain_text("Turn a stock card")


def test_a_hint_points_at_a_move_and_gives_its_reason(seat):
    seat.practise()
    with seat.page.expect_response("**/hint") as reply:
        seat.button("Hint").click()
    hint = reply.value.json()
    expect(seat.page.locator("#advice")).to_have_text(hint["reason"])
    expect(seat.board.locator(f"[data-pile={hint['move'][0]}] .card.hinted")).to_be_visible()
    seat.play([hint["move"]], seat.click)
    expect(seat.page.locator("#advice")).to_be_hidden()


def test_a_ranked_game_has_no_hint_explains_a_refused_undo_and_asks_before_resigning(seat):
    seat.start("/races/today/games", ["s"])
    expect(seat.button("Hint")).to_be_hidden()
    seat.type("u")
    expect(seat.page.locator("#toast")).to_contain_text("cannot be undone")

    seat.button("Resign").click()
    seat.button("Keep playing").click()
    seat.play(["s"], seat.click, 1)
    seat.button("Resign").click()
    seat.button("Yes, resign").click()
    expect(seat.page.get_by_role("dialog", name="You resigned")).to_be_visible()
    seat.button("Same deal").click()
    seat.reach(0)
    expect(seat.page.locator(".badge", has_text="Unranked")).to_be_visible()


def test_a_ranked_game_warns_of_its_limit(seat, shared_server):
    (game,) = field.enter(shared_server, (seat.post("/session")["id"], 1, 56 * 60_000, False))
    seat.open(game, 1)
    expect(seat.page.locator("#time-left")).to_contain_text("left")


def test_a_ranked_game_ends_at_its_limit(serve, visit):
    seat = visit(serve(RANKFILE_RACE_SECONDS="5"))
    seat.page.goto(f"{seat.url}/games/{seat.post('/races/today/games')['id']}")
    expect(seat.page.get_by_role("dialog", name="Out of time")).to_contain_text("0:05")


@pytest.mark.parametrize("split_left", [True, False])
def test_the_table_is_stuck_only_when_not_even_a_split_is_left(seat, split_left):
    deal, moves = dead_end(split_left=split_left)
    seat.start(deal=deal, moves=moves)
    expect(seat.button("Stock: 0 cards")).to_be_visible()
    assert seat.page.get_by_text("No move is left.").is_visible() != split_left


def test_finish_is_not_offered_while_the_waste_would_block_it(seat):
    seat.practise(LINE[: FINISH_AT - 20])
    expect(seat.page.locator("#count-stock")).to_have_text("0")
    expect(seat.page.locator("#count-hidden")).to_have_text("0")
    for seq in range(FINISH_AT - 20, FINISH_AT):
        assert seat.button("Finish").is_hidden()
        seat.play([LINE[seq]], seat.click, seq)
    expect(seat.button("Finish")).to_be_visible()

"""Each gesture makes the move that was meant, or says why it cannot."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import field
from tests.browser.positions import STUCK_DECK, STUCK_MOVES
from tests.browser.seat import piles_of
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
        (["c", "b", "Enter"], ["8H"]),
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
    for name in ("Hint", "Redo", "Restart"):
        expect(seat.button(name)).to_be_hidden()
    seat.type("u")
    expect(seat.page.locator("#toast")).to_contain_text("cannot be undone")

    seat.button("Resign").click()
    seat.button("Keep playing").click()
    seat.play(["s"], seat.click, 1)
    seat.button("Resign").click()
    seat.button("Yes, resign").click()
    expect(seat.ending()).to_contain_text("You resigned")
    seat.button("Close").click()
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
    expect(seat.ending()).to_contain_text(re.compile(r"Time ran out.*0:05", re.DOTALL))


def test_a_game_with_only_idle_moves_left_says_so_and_ends_in_its_review(seat):
    review = {"winnable_until": 60, "winning_line": ["s"], "lost_from": 61}
    seat.page.route("**/review", lambda route: route.fulfill(json=review))
    seat.page.set_viewport_size({"width": 390, "height": 664})
    seat.start(deck=STUCK_DECK, moves=STUCK_MOVES[:-1])
    notice = seat.page.locator("#stuck")
    expect(notice).to_be_hidden()
    seat.play([STUCK_MOVES[-1], "eg"], seat.click, len(STUCK_MOVES) - 1)
    expect(notice).to_be_visible()

    seat.button("End the game").click()
    seat.button("Yes, resign").click()
    ending = seat.page.get_by_role("dialog", name="2 of 104 cards home")
    expect(ending.locator(".primary:visible")).to_have_text(["Review the game"])
    seat.button("Review the game").click()
    expect(seat.page.get_by_text("Move 61 lost the game")).to_be_in_viewport()
    expect(notice).to_be_hidden()


def test_undo_lowers_the_count_of_moves_and_redo_plays_them_again(seat):
    game = seat.practise(LINE[:3])
    moves = seat.page.locator("#count-moves")
    seat.play(["Control+z", "u"], seat.page.keyboard.press, 3)
    expect(moves).to_have_text("1")
    seat.play(["Control+Shift+Z"], seat.page.keyboard.press, 5)
    expect(moves).to_have_text("2")
    seat.type("sy")
    expect(seat.page.locator("#toast")).to_have_text("There is no move to redo.")
    assert seat.actions_once_drained(game)[3:] == ["undo", "undo", LINE[1], "s"]
    expect(seat.ending().locator(".count-moves")).to_have_text("3")
    seat.open(game, 5, "#5")
    expect(moves).to_have_text("1")


def test_a_restart_and_the_next_game_keep_the_grade(seat):
    first = seat.start(grade="easy", moves=["s"])
    grade = seat.page.locator("#grade")
    expect(grade).to_have_text("Easy")
    seat.button("Restart").click()
    seat.button("Yes, restart").click()
    seat.reach(0)
    expect(grade).to_have_text("Easy")
    dealt, *_, last = seat.frames(first)
    assert (seat.piles(), last["status"]) == (piles_of(dealt), "resigned")

    seat.resign()
    with seat.page.expect_request("**/api/v1/games") as asked:
        seat.button("New game Easy").click()
    assert asked.value.post_data_json == {"grade": "easy"}
    seat.reach(0)


@pytest.mark.parametrize(("moves", "shared"), [(FINISH_AT, "Won in"), (2, "1 of 104 home in")])
def test_copying_a_result_leaves_the_ending_open(shared_server, visit, moves, shared):
    seat = visit(shared_server, permissions=["clipboard-read", "clipboard-write"])
    seat.start("/races/today/games", LINE[:moves])
    seat.button("Finish").click() if moves == FINISH_AT else seat.resign()
    expect(seat.ending().locator(".tallies li").first).to_be_visible()
    seat.button("Copy result").click()
    expect(seat.ending()).to_contain_text("Copied.")
    text = seat.page.evaluate("navigator.clipboard.readText()")
    assert text.startswith("Rankfile daily")
    assert shared in text


def test_a_hint_goes_with_the_first_turn_a_tap_or_the_end_of_the_game(seat):
    hint = {"move": "s", "reason": "Turn a card."}
    seat.page.route("**/hint", lambda route: route.fulfill(json=hint))
    seat.practise()
    advice = seat.page.locator("#advice")
    for dismiss in (lambda: seat.type("s"), advice.click, seat.resign):
        seat.button("Hint").click()
        expect(advice).to_be_visible()
        dismiss()
        expect(advice).to_be_hidden()
        expect(seat.board.locator(".hinted")).to_have_count(0)
        seat.reach(2 if dismiss == seat.resign else 1)


def test_keys_work_in_other_scripts(seat):
    game = seat.practise()
    # Russian f, i; Greek s; Arabic b, c, whose b types two letters; Russian u; Dvorak's comma.
    keys = ["\u0430 KeyF", "\u0448 KeyI", "\u03c3 KeyS", "\u0644\u0627 KeyB", "\u0624 KeyC"]
    for key, code in map(str.split, [*keys, "\u0433 KeyU", ", KeyS"]):
        seat.board.dispatch_event("keydown", {"key": key, "code": code})
    assert seat.actions_once_drained(game) == ["fi", "s", "bc", "undo"]


def test_a_count_of_zero_or_escape_moves_no_card(seat):
    game = seat.practise(LINE[:EMPTY_B])
    seat.type("cb0")
    expect(seat.page.locator("#toast")).to_contain_text("No card moved")
    seat.page.keyboard.type("cb")
    seat.page.keyboard.press("Escape")
    assert seat.page.locator("#toast").text_content() == ""
    assert seat.actions_once_drained(game) == LINE[:EMPTY_B]


def test_a_card_is_let_go_if_the_mouse_was_released_unheard(seat):
    seat.practise()
    (x, y), (far, _) = seat.points("fi")
    seat.page.mouse.move(x, y)
    seat.page.mouse.down()
    seat.page.mouse.move(far, y)
    expect(seat.board.locator(".held")).to_have_count(1)
    device = seat.page.context.new_cdp_session(seat.page)
    device.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": far, "y": y + 9})
    expect(seat.board.locator(".held, .selected")).to_have_count(0)
    assert seat.piles()[5] == ["9D"]


def test_a_tap_meant_for_a_safe_card_does_not_play_the_one_beneath(seat):
    # Column b shows an ace, over another ace. The tap comes as the first one leaves.
    game = seat.practise(LINE[:20])
    seat.prefer("One-tap moves")
    seat.page.evaluate("""() => {
        const option = document.querySelector("[data-preference=safeHome]");
        option.click();
        option.click();
        const tap = new MouseEvent("click", { bubbles: true });
        new MutationObserver((_, watch) => {
            if (board.dataset.seq !== "21") return;
            watch.disconnect();
            board.querySelector("[data-pile=b] [data-card]").dispatchEvent(tap);
        }).observe(board, { attributeFilter: ["data-seq"] });
    }""")
    seat.reach(21)
    assert seat.actions_once_drained(game) == LINE[:21]


def test_an_option_turned_off_in_one_tab_is_off_in_another(seat, shared_server, visit):
    game = seat.practise()
    seat.prefer("Send safe cards home")
    other = visit(shared_server, beside=seat)
    other.open(game, 0)
    seat.button("Options").click()
    seat.page.get_by_label("Send safe cards home").uncheck()
    expect(other.page.locator("[data-preference=safeHome]")).not_to_be_checked()
    other.play(["fi"], other.type)
    assert other.actions_once_drained(game) == ["fi"]


def test_finish_is_not_offered_while_the_waste_would_block_it(seat):
    seat.practise(LINE[: FINISH_AT - 20])
    expect(seat.page.locator("#count-stock")).to_have_text("0")
    expect(seat.page.locator("#count-hidden")).to_have_text("0")
    for seq in range(FINISH_AT - 20, FINISH_AT):
        assert seat.button("Finish").is_hidden()
        seat.play([LINE[seq]], seat.click, seq)
    expect(seat.button("Finish")).to_be_visible()

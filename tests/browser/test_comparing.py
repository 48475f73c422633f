"""Two games side by side, and a whole race on one clock."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.winning import DEAL, LINE

# A ranked game whose last two moves send no card home, and which is then left to time out.
_TIMED_OUT = """
from games.engine.events import Event
from tests.browser.field import enter_one
moves = [Event(n, move, n * 10_000, move) for n, move in enumerate(["fi", "f^", "di", "s"], 1)]
enter_one("Idle", [*moves, Event(5, "timeout", 3_600_000, None)])
"""


@pytest.fixture
def seat(shared_server, visit):
    return visit(shared_server, **PHONE).peek()


@pytest.fixture(scope="module")
def ada(shared_server):
    player = shared_server.player()
    player.post("/races/today/peek")
    return player


def imported(player, moves, deal=DEAL):
    reply = player.http.post("/records", content=f'[Deal "{deal}"]\n{" ".join(moves)}')
    return reply.raise_for_status().json()["id"]


def shown(seat):
    expect(seat.button("Next move")).to_be_enabled()
    return [int(board.get_attribute("data-seq")) for board in seat.page.locator(".board").all()]


def test_two_games_are_compared_by_clock_by_stock_and_where_they_part(seat, ada):
    quick = imported(ada, ["fi {1}", "f^ {2}", "di {3}", "s {4}", "s {5}"])
    slow = imported(ada, ["fi {10}", "f^ {20}", "s {30}", "undo {35}", "s {40}", "s {50}"])
    seat.page.goto(f"{seat.url}/compare/{quick}/{slow}")

    def steps(count):
        return [seat.button("Next move").click() or shown(seat) for _ in range(count)]

    assert steps(7) == [[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [6, 1]]
    seat.button("First difference").click()
    expect(seat.page.get_by_text("first differ at move 3.")).to_be_visible()
    expect(seat.page.locator(".side-move").first).to_have_text("Next: 8♣ onto 9♦ in i, showing K♣")
    expect(seat.page.get_by_label("By stock")).to_be_checked()


def test_the_first_difference_is_not_an_order_or_a_choice_of_empty_column(seat, ada):
    other_order = [*LINE[:2], LINE[3], LINE[2]]
    one, other = imported(ada, [*LINE[:4], "hd"]), imported(ada, [*other_order, "s"])
    seat.page.goto(f"{seat.url}/compare/{one}/{other}")
    seat.button("First difference").click()
    expect(seat.page.locator("#difference")).to_have_text("The games first differ at move 5.")

    frames = ada.get(f"/games/{imported(ada, LINE)}/frames")["frames"]
    frame, move, twin = next(
        (frame, move, twin)
        for frame, move in zip(frames, LINE, strict=False)
        for twin in frame["legal"]
        if twin != move and twin[0] == move[0] == "w" and into_empty(frame, move, twin)
    )
    one, other = (imported(ada, [*LINE[: frame["seq"]], each]) for each in (move, twin))
    seat.page.goto(f"{seat.url}/compare/{one}/{other}")
    seat.button("First difference").click()
    expect(seat.page.locator("#difference")).to_contain_text("the same moves throughout")


def into_empty(frame, *moves):
    empty = [
        name
        for name, it in zip("abcdefghij", frame["board"]["columns"], strict=True)
        if not it["up"]
    ]
    return all(move[1] in empty for move in moves)


def test_a_comparison_gives_a_ranked_games_best_as_the_standings_do(shared_server, seat, ada):
    game = shared_server.shell(_TIMED_OUT.replace("Idle", "Slow"))
    seat.page.goto(f"{seat.url}/compare/{game}/{imported(ada, LINE[:3])}")
    expect(seat.page.locator(".side-best")).to_have_text(["Best: 1 in 0:20"])


def test_a_comparison_is_refused_under_the_veil_and_across_deals(shared_server, visit, ada):
    game, other = imported(ada, LINE[:4]), imported(ada, ["s"], deal="1")
    seat = visit(shared_server, expected=["403", "400"])
    assert seat.page.goto(f"{seat.url}/compare/{other}/{game}").status == 403
    expect(seat.page.get_by_text("You can still be ranked")).to_be_visible()
    assert seat.peek().page.goto(f"{seat.url}/compare/{other}/{game}").status == 400
    expect(seat.page.get_by_text("different deals")).to_be_visible()


def test_a_comparison_numbers_moves_as_the_replays_do_and_keeps_its_place(seat, ada):
    one = imported(ada, ["s {1}", "undo {2}", "fi {3}", "s {4}"])
    other = imported(ada, ["fi {10}", "f^ {20}", "s {30}", "s {40}", "s {50}"])
    page = seat.page
    page.goto(f"{seat.url}/compare/{one}/{other}")
    seat.button("First difference").click()
    expect(page.locator("#difference")).to_contain_text("move 5 of the first game, and 2 of the")
    boards, deck = page.locator(".side").last.bounding_box(), page.locator(".deck").bounding_box()
    assert boards["y"] + boards["height"] <= deck["y"] <= 664 - deck["height"]

    page.get_by_label("By clock").check()
    page.get_by_role("slider").fill("9")
    assert shown(seat) == [5, 4]
    page.get_by_label("By stock").check()
    assert shown(seat) == [5, 4]
    page.locator(".side h2 a").last.click()
    seat.reach(4)
    page.go_back()
    assert shown(seat) == [5, 4]
    expect(page.get_by_label("By stock")).to_be_checked()


def test_a_comparison_is_reached_from_a_deal_and_from_anothers_replay(seat, ada):
    theirs = ada.post("/games", {"deal": "7"})["id"]
    ada.play(theirs, ["s", "resign"])
    mine = seat.post("/games", {"deal": "7"})["id"]
    for path, link in (
        ("/deals/7", "Compare with yours"),
        (f"/games/{theirs}", "Compare with your"),
    ):
        seat.page.goto(seat.url + path)
        seat.page.get_by_role("link", name=link).click()
        seat.page.wait_for_url(f"**/compare/{mine}/{theirs}*")


def test_a_race_replay_runs_to_the_last_move_and_keeps_its_place(shared_server, seat):
    shared_server.shell(_TIMED_OUT)
    page = seat.page
    page.goto(f"{seat.url}/races/today/replay")
    slider, idle = page.get_by_role("slider"), page.locator(".tile", has_text="Idle")
    expect(slider).to_have_attribute("max", "40")
    slider.fill("31")
    idle.click()
    seat.reach(3)
    page.go_back()
    expect(idle.locator(".board")).to_have_attribute("data-seq", "3")
    expect(slider).to_have_value("31")
    expect(page.locator("#time")).to_have_text("0:31")
    expect(page.locator("#time")).to_be_in_viewport()

"""A newcomer's way in: the guided game, and the offer of quick play."""

import json

from playwright.sync_api import expect

from games.services.study.lesson import lesson
from tests.browser.seat import PHONE, piles_of

FRAMES = json.loads(json.dumps(lesson()["frames"]))
LINE = [step["action"] for step in lesson()["steps"][:-1]]
RUSH_AT = next(at for at, step in enumerate(lesson()["steps"]) if "rush" in step["point"])


def chosen(page):
    stored = page.evaluate("JSON.parse(localStorage.rankfile ?? '{}')")
    return [stored.get("oneTap", False), stored.get("safeHome", False)]


def assert_won(seat):
    expect(seat.page.get_by_role("dialog", name="You won!")).to_be_visible()
    assert seat.piles() == piles_of(FRAMES[-1])


def test_a_newcomer_finishes_the_lesson_by_taps_and_still_has_their_ranked_try(
    shared_server, visit, assert_accessible
):
    seat = visit(shared_server, **PHONE)
    page, learn = seat.page, seat.page.get_by_role("link", name="Learn in 2 minutes")
    writes = []
    page.on("request", lambda request: request.method == "GET" or writes.append(request.url))
    page.goto(seat.url)
    for offer in (seat.button("Start"), learn, page.get_by_label("Quick play")):
        expect(offer).to_be_in_viewport(ratio=1)
    learn.tap()
    seat.reach(0)

    seat.tap("bd")
    expect(page.locator("#toast")).to_have_text("The 10♠ needs a red jack.")
    seat.play(LINE[:RUSH_AT], seat.tap)
    seat.tap("w^")
    expect(page.locator("#toast")).to_contain_text("try the one lit in blue")
    assert seat.piles() == piles_of(FRAMES[RUSH_AT])
    expect(page.locator(".card.hinted")).to_have_attribute("data-card", "5D")
    seat.play(LINE[RUSH_AT:], seat.tap, RUSH_AT)
    seat.button("Finish").tap()
    assert_won(seat)
    assert_accessible(page)
    assert (writes, chosen(page)) == ([], [False, False])

    page.get_by_role("link", name="Today’s race").tap()
    seat.button("Start").tap()
    expect(page.get_by_text("Ranked", exact=True)).to_be_attached()
    assert chosen(page) == [False, False]


def test_the_lesson_is_finished_with_the_keys_that_it_shows(shared_server, visit):
    seat = visit(shared_server)
    seat.page.goto(f"{seat.url}/learn")
    for seq in range(len(LINE) + 1):
        seat.reach(seq)
        seat.type(seat.page.locator("#keys").inner_text())
    assert_won(seat)
    seat.button("Try an easy deal").press("Enter")
    expect(seat.page.locator("#grade")).to_have_text("Easy")


def test_quick_play_makes_each_move_of_the_lesson_one_tap(shared_server, visit):
    seat = visit(shared_server, **PHONE)
    seat.page.goto(f"{seat.url}/learn")
    seat.page.get_by_label("Quick play").check()
    assert chosen(seat.page) == [True, True]

    def tap(action):
        # Sooner than this, a tap on the same pile is taken for an echo of the last.
        seat.page.wait_for_timeout(460 * (action == "e^"))
        seat.page.touchscreen.tap(*seat.points(action)[0])

    seat.play(LINE[:-1], tap)
    seat.button("Finish").tap()
    assert_won(seat)
    seat.page.goto(seat.url, wait_until="networkidle")
    expect(seat.page.get_by_label("Quick play")).to_be_hidden()


def test_quick_play_is_offered_until_a_first_ranked_game(shared_server, visit):
    seat = visit(shared_server)
    page, offer = seat.page, seat.page.get_by_label("Quick play")
    race = seat.post("/races")["race"]
    page.goto(f"{seat.url}/races/{race}")
    expect(offer).to_be_visible()
    page.goto(seat.url)
    expect(offer).to_be_visible()
    seat.button("Start").click()
    seat.reach(0)
    page.goto(f"{seat.url}/races/{race}", wait_until="networkidle")
    expect(offer).to_be_attached()
    expect(offer).to_be_hidden()

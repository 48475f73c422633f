"""The study panel, trying a mistake again, and habits."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rules import finishing_moves
from tests.browser.seat import PHONE, piles_of
from tests.browser.test_replay import frames_of, imported, loaded
from tests.solver.games import DEAL_16, buried_king, positions
from tests.winning import DEAL, LINE

_DAILY_ON_DEAL_16 = """
from django.utils import timezone
from games.engine.deals import deck_of
from games.models import Race
Race.objects.filter(day=timezone.localdate()).update(deal="16", deck=" ".join(deck_of("16")))
"""
NOTHING = {"mistakes": [], "sound": [], "version": 1}


@pytest.fixture(scope="module")
def ada(shared_server):
    shared_server.shell(_DAILY_ON_DEAL_16)
    return shared_server.player()


@pytest.fixture
def seat(shared_server, visit, ada):
    return visit(shared_server, expected=["ERR_"])


def answer(seat, **replies):
    for part, reply in replies.items():
        seat.page.route(f"**/{part}", lambda route, _, reply=reply: route.fulfill(json=reply))


def review_of(winnable_until, lost_from):
    line = None if winnable_until is None else LINE[winnable_until:]
    return {"winnable_until": winnable_until, "winning_line": line, "lost_from": lost_from}


def test_a_lost_daily_leads_to_its_mistake_to_trying_again_and_to_a_win(shared_server, visit, ada):
    seat = visit(shared_server, **PHONE)
    page, arrows = seat.page, seat.page.locator(".arrows path")
    lost = seat.start("/races/today/games", moves=buried_king()[:-1])
    seat.resign()
    seat.button("Review the game").click()
    seat.reach(125)
    for part in ("#review-headline", "#review-detail", "#review-again", "#board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#review-headline")).to_have_text(re.compile(r"Move 126 cost \d+%"))
    expect(page.locator("#review-detail")).to_contain_text("buried the K♠")
    assert [arrow.get_attribute("data-move") for arrow in arrows.all()] == ["s", "wh"]

    seat.button("Try it again").click()
    expect(page.get_by_text("Find the better move.")).to_be_visible()
    seat.tap("s")
    expect(page.get_by_text("That is the move that was played.")).to_be_visible()
    seat.button("Hint").click()
    expect(page.get_by_text("This is the coach’s move.")).to_be_visible()
    seat.play(["wh"], seat.tap, 125)
    expect(page.get_by_text("That’s the better move.")).to_be_visible()

    clear = next(at for at, each in enumerate(positions("16", DEAL_16)) if finishing_moves(each))
    moves = DEAL_16[:clear]
    seat.play(moves[126:128], seat.type, 126)
    seat.play_by_socket(page.url.split("/")[-1].split("#")[0], moves[128:], 128)
    seat.button("Finish").click()
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()

    profile = f"{seat.url}/players/{page.request.get(f'{seat.url}/api/v1/players/me').json()['id']}"
    assert "habits" not in ada.http.get(profile).text
    page.goto(profile)
    page.locator("#habits").get_by_role("link", name="move 126").click()
    page.wait_for_url(f"**/games/{lost}#125")
    expect(seat.button("Try it again")).to_be_in_viewport()


def mistake_at(seq, cost=9, **fields):
    return {"seq": seq, "played": "s", "better": ["s"], "cost": cost, "reason": "Why."} | fields


def test_a_better_way_is_played_out_and_any_way_to_its_goal_is_accepted(seat, ada):
    # The goal is to send column b's card home, which the move before it has nothing to do with.
    better, another = LINE[21:23], LINE[22:20:-1]
    mistake = mistake_at(22, better=another, goal="send the A♠ home")
    answer(seat, review=review_of(None, None), analysis=NOTHING | {"mistakes": [mistake]})
    loaded(seat, imported(ada, [*LINE[:21], "s"]), 2)
    seat.button("Play it out").click()
    expect(seat.page).to_have_url(re.compile("#23-better22$"))
    seat.button("Try it again").click()
    prompt = seat.page.locator("#again")
    expect(prompt).to_contain_text("Your goal: send the A♠ home.")
    seat.click("s")
    expect(seat.page.locator("#toast")).to_contain_text("That is the move that was played")
    seat.play(better[:1], seat.click, 21)
    expect(seat.page.locator("#toast")).to_contain_text("That’s the better way")
    seat.play(["s"], seat.click, 22)


@pytest.mark.parametrize(
    ("costs", "sound", "tabs"),
    [
        ({2: 30}, [], ["Hindsight", "Move 2"]),
        ({2: 30, 5: 8}, [], ["Move 5", "Hindsight", "Move 2"]),
        ({2: 30}, [5], ["Move 2", "Hindsight"]),
        ({2: 4}, [5], ["Hindsight", "Move 2"]),
    ],
)
def test_the_biggest_finding_leads(seat, ada, costs, sound, tabs):
    mistakes = [mistake_at(seq, cost) for seq, cost in costs.items()]
    answer(seat, review=review_of(4, 5), analysis={"mistakes": mistakes, "sound": sound})
    loaded(seat, imported(ada, LINE[:10], DEAL), 0)
    expect(seat.page.locator("#review-tabs button")).to_have_text(tabs)

    seat.button("Show me").focus()
    seat.page.keyboard.press("Enter")
    seat.reach(1 if tabs[0] == "Move 2" else 4)
    assert seat.page.evaluate("document.activeElement.closest('#review') !== null")


def test_the_winning_line_is_played_out_linked_to_and_played_on_from(seat, ada):
    answer(seat, analysis=NOTHING)
    game = imported(ada, LINE[:3])
    # As over plain HTTP.
    seat.page.add_init_script(
        "delete Navigator.prototype.clipboard;"
        "addEventListener('copy', ({target}) => { window.copied = target.value })"
    )
    loaded(seat, game, 0)
    expect(seat.page.get_by_role("heading", name="It could still be won")).to_be_visible()
    expect(seat.page.get_by_text("No mistake stands out.")).to_be_visible()
    line = ada.get(f"/games/{game}/review")["winning_line"]
    played_out = frames_of(ada, imported(ada, [*LINE[:3], *line]))

    seat.page.route("**/record", lambda route: route.abort(), times=1)
    seat.button("Winning line").click()
    expect(seat.page.locator("#toast")).to_contain_text("The server cannot be reached.")
    seat.button("Winning line").click()
    seat.button("Pause").click()
    for seq in (len(played_out) - 1, 100, 30):
        seat.page.get_by_role("slider").fill(str(seq))
        assert seat.piles() == piles_of(played_out[seq])
    seat.button("Copy link").click()
    link = seat.page.wait_for_function("window.copied").json_value()
    seat.button("Back to the game").click()
    seat.reach(3)

    seat.page.goto("about:blank")
    seat.page.goto(link)
    seat.reach(30)
    seat.button("Play on from here").click()
    expect(seat.button("Resign")).to_be_visible()
    assert seat.piles() == piles_of(played_out[30])


@pytest.mark.parametrize(
    ("review", "sound", "headline", "pins"),
    [
        (review_of(4, 5), [4], "Move 5 lost the game", ["M5"]),
        (review_of(4, 5), [5], "Move 5 was bad luck", ["M5"]),
        (review_of(4, 8), [5, 8], "It slipped away by move 8", ["M4", "M8"]),
        (review_of(4, None), [], "There was a win after move 4", ["M4"]),
        (review_of(None, 0), [], "This deal cannot be won", ["M0"]),
        (review_of(None, None), [], "No win was found", []),
    ],
)
def test_the_panel_says_no_more_than_was_proved(seat, ada, review, sound, headline, pins):
    answer(seat, review=review, analysis=NOTHING | {"sound": sound})
    loaded(seat, imported(ada, LINE[:10], DEAL), 0)
    expect(seat.page.locator("#review-status")).to_have_text("No mistake stands out.")
    expect(seat.page.locator("#review-headline")).to_have_text(headline)
    drawn = seat.page.locator("#chart .pin").all()
    assert [pin.get_attribute("d").split()[0] for pin in drawn] == pins


def test_a_win_is_analysed_on_request_with_progress_and_again_after_a_failure(seat, ada):
    status = seat.page.locator("#review-status")
    loaded(seat, imported(ada, LINE), 0)
    seat.page.route("**/analysis", lambda route: route.abort())
    seat.button("Ask the coach").click()
    expect(status).to_contain_text("The server cannot be reached.")
    working = {"progress": 40, "ahead": 0}
    seat.page.route("**/analysis", lambda route: route.fulfill(status=202, json=working))
    seat.button("Ask again").click()
    expect(seat.page.get_by_role("progressbar")).to_have_attribute("value", "40")
    answer(seat, analysis=NOTHING)
    expect(status).to_have_text("No mistake stands out.")

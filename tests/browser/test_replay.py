"""Watching, rewinding and replaying games."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.events import MAX_EVENTS
from tests.browser.seat import piles_of
from tests.winning import DEAL, FINISH_AT, LINE


@pytest.fixture
def seat(shared_server, visit):
    return visit(shared_server).peek()


@pytest.fixture(scope="module")
def ada(shared_server):
    player = shared_server.player()
    player.post("/races/today/peek")
    return player


def imported(player, moves, deal=DEAL):
    reply = player.http.post("/records", content=f'[Deal "{deal}"]\n{" ".join(moves)}')
    assert reply.is_success, reply.text
    return reply.json()["id"]


def frames_of(player, game):
    return player.get(f"/games/{game}/frames")["frames"]


def loaded(seat, game, seq):
    seat.open(game, seq, f"#{seq}")
    expect(seat.button("Play")).to_be_enabled()


def test_seeking_needs_no_request_and_the_address_names_the_position(seat, ada):
    game = imported(ada, LINE)
    frames = frames_of(ada, game)
    loaded(seat, game, 40)
    expect(seat.page.locator("#chart-title")).to_have_text(re.compile("^Win chance"))
    requests = []
    seat.page.on("request", lambda request: requests.append(request.url))

    keys = {"ArrowRight": 41, "ArrowDown": 51, "ArrowLeft": 50, "End": 231, "Home": 0, "5": 116}
    for key, seq in keys.items():
        seat.page.keyboard.press(key)
        seat.reach(seq)
        assert seat.piles() == piles_of(frames[seq])
    seat.page.get_by_role("slider").fill("1")
    seat.page.get_by_role("button", name="A♦ home from f").click()
    seat.reach(2)
    expect(seat.page).to_have_url(re.compile("#2$"))
    assert [url for url in requests if not url.startswith("data:")] == []


def test_keys_work_the_replay_after_a_click_but_not_after_a_tab(seat, ada):
    loaded(seat, imported(ada, ["fi {600}", "f^ {1200}", "di {1800}"]), 0)
    keyboard, hide = seat.page.keyboard, seat.page.get_by_label("Hide undone moves")
    speed = seat.page.get_by_label("Speed")
    before = speed.input_value()
    speed.dispatch_event("pointerdown")
    speed.focus()
    keyboard.press("ArrowRight")
    seat.reach(1)
    hide.check()
    keyboard.press("Space")
    expect(seat.button("Pause")).to_be_visible()
    seat.button("First position").click()
    keyboard.press("Space")
    expect(seat.button("Pause")).to_be_visible()
    assert (hide.is_checked(), speed.input_value()) == (True, before)

    keyboard.press("Tab")
    hide.press("Space")
    expect(hide).not_to_be_checked()


def test_playback_keeps_the_original_pace_and_skips_a_long_pause(seat, ada):
    game = imported(ada, ["fi {1}", "f^ {3}", "di {200}", "s {202}", "hd {204}"])
    seat.page.clock.install(time=0)
    loaded(seat, game, 0)
    seat.page.clock.pause_at(600)
    seat.page.get_by_label("Speed").select_option("1")
    seat.button("Play").click()
    for ms, seq in [(900, 0), (200, 1), (1800, 1), (200, 2), (3000, 3)]:
        seat.page.clock.run_for(ms)
        assert seat.board.get_attribute("data-seq") == str(seq)
    seat.page.get_by_label("Speed").select_option("16")
    seat.page.clock.run_for(400)
    seat.reach(6)
    expect(seat.button("Play")).to_be_visible()


def test_undone_moves_are_marked_and_can_be_hidden(seat, ada):
    loaded(seat, imported(ada, ["s", "bc", "s", "undo", "undo", "fi"]), 1)
    expect(seat.page.locator("#moves .undone")).to_have_count(2)
    assert seat.page.locator("#chart .undos").get_attribute("d").count("M") == 2
    seat.page.get_by_label("Hide undone moves").check()
    seat.button("Next move").click()
    seat.reach(6)
    expect(seat.page.locator("#moves .words")).to_have_text(
        ["The deal", "Turned 8♠", "9♦ onto 10♣ in i, showing A♦", "Resigned"]
    )


def test_a_rewound_watcher_stays_through_moves_undos_and_the_ending(seat, ada):
    game = ada.post("/games", {"deal": DEAL})["id"]
    ada.play(game, LINE[:5])
    seat.open(game, 5)
    seat.button("Previous move").click()
    held = seat.piles()

    ada.play(game, [LINE[5], "undo", "undo", "undo"])
    expect(seat.page.get_by_role("slider")).to_have_attribute("max", "9")
    assert (seat.board.get_attribute("data-seq"), seat.piles()) == ("4", held)
    seat.button("Live").click()
    ada.play(game, ["s"])
    seat.reach(10)

    seat.page.keyboard.press("Home")
    last = ada.play(game, ["s", "resign"])
    expect(seat.page.locator("#status")).to_have_text("Resigned")
    assert seat.board.get_attribute("data-seq") == "0"
    seat.button("Last position").click()
    seat.reach(12)
    assert seat.piles() == piles_of(last)


def test_the_veil_is_explained_and_a_peek_lifts_it_without_a_reload(shared_server, visit):
    racer = shared_server.player("Grace")
    game = racer.post("/races/today/games")["id"]
    racer.play(game, LINE[:2])
    seat = visit(shared_server)
    seat.open(game, 2, "#1")
    expect(seat.page.get_by_text("You can still be ranked")).to_be_visible()
    racer.play(game, LINE[2:7])
    expect(seat.page.locator("#count-home")).to_have_text("2")
    expect(seat.page.locator("[data-card], .spread-waste li, #moves li")).to_have_count(0)

    seat.page.evaluate("window.sameLoad = true")
    seat.button("Show me the cards").click()
    seat.button("Give it up and look").click()
    seat.reach(1)
    assert seat.piles()[5] == ["AD"]
    assert seat.page.evaluate("window.sameLoad")


def test_a_game_continued_from_a_replay_is_won(seat, ada):
    source = imported(ada, [*LINE[:200], "resign"])
    loaded(seat, source, 195)
    seat.button("Play on from here").click()
    expect(seat.button("Resign")).to_be_visible()
    link = seat.page.get_by_role("link", name="move 195 of an earlier game")
    expect(link).to_have_attribute("href", f"/games/{source}#195")
    seat.play(LINE[195:FINISH_AT], seat.drag, 195)
    seat.button("Finish").click()
    expect(seat.page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_the_longest_game_scrubs_without_growing_the_page(seat, ada):
    shuffling = ["s", "undo"] * ((MAX_EVENTS - len(LINE)) // 2)
    game = imported(ada, [*LINE[:100], *shuffling, *LINE[100:]])
    frames = frames_of(ada, game)
    loaded(seat, game, 0)
    for seq in (4900, 2501, 17, len(frames) - 1):
        seat.page.get_by_role("slider").fill(str(seq))
        assert seat.piles() == piles_of(frames[seq])
        expect(seat.page.locator("#moves [aria-current=true] .seq")).to_have_text(str(seq))
        assert seat.page.locator("#moves li").count() < 50
        assert seat.board.locator(".card").count() == 104

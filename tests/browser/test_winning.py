"""Whole games, won in Chromium by each way of moving."""

from playwright.sync_api import expect

from tests.browser.seat import PHONE, piles_of
from tests.winning import FINISH_AT, LINE


def assert_won(seat, server, game):
    ending = seat.page.get_by_role("dialog", name="You won!")
    for offer in ("Replay", "New game"):
        expect(ending.get_by_role("button", name=offer)).to_be_visible()
    frames = seat.page.request.get(f"{server.url}/api/v1/games/{game}/frames").json()["frames"]
    assert [frame["action"] for frame in frames[1:]] == LINE
    return frames


def test_a_game_won_by_dragging_is_watched_live_and_replays_after_a_restart(server, visit):
    player = visit(server)
    game = player.start("/races/today/games")
    watcher = visit(server, **PHONE).peek()
    watcher.open(game, 0)
    expect(player.page.get_by_text("1 watching")).to_be_visible()

    seen = [player.piles()]
    for seq, action in enumerate(LINE, 1):
        player.drag(action)
        player.reach(seq)
        seen.append(player.piles())
        if seq % 33 == 0:
            watcher.reach(seq)
            assert watcher.piles() == seen[seq]
    assert seen == [piles_of(frame) for frame in assert_won(player, server, game)]
    expect(watcher.page.locator("#outcome-words")).to_contain_text("Won in")

    player.page.close()
    watcher.page.goto("about:blank")
    server.restart()
    watcher.open(game, 0, "#0")
    for piles in seen:
        assert watcher.piles() == piles
        watcher.page.keyboard.press("ArrowRight")


def test_a_game_is_won_by_taps_on_a_phone(shared_server, visit):
    seat = visit(shared_server, **PHONE)
    game = seat.start("/races/today/games")
    seat.play(LINE[:FINISH_AT], seat.tap)
    seat.button("Finish").tap()
    assert_won(seat, shared_server, game)


def test_a_game_is_won_by_keyboard_alone_without_waiting_for_the_server(shared_server, visit):
    seat = visit(shared_server, reduced_motion="no-preference")
    game = seat.start("/races/today/games")
    seat.type("".join(LINE))
    seat.page.wait_for_selector(".fountain .card", state="attached")
    assert_won(seat, shared_server, game)

    seat.button("Replay").press("Enter")
    expect(seat.button("Pause")).to_be_visible()

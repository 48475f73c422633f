"""A race's page as a broadcast, its report, the watch room's replays, and an embedded game."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.styles import casual_line
from games.engine.deals import deck_of
from games.engine.moves import NOTATION
from games.engine.position import deal
from tests.browser import field
from tests.browser.seat import PHONE
from tests.support.waiting import until
from tests.winning import DEAL, LINE

_ON_THE_KNOWN_DEAL = f"""
from games.models import StockedDeal
StockedDeal.objects.update(deal="{DEAL}")
"""


def racing(server, *names):
    """A friends' race on the known deal, just dealt: its id, and each player with their game."""
    server.shell(_ON_THE_KNOWN_DEAL)
    players = [server.player(name, bot=name == "Deep") for name in names]
    race = players[0].post("/races")["race"]
    for player in players[1:]:
        player.post(f"/races/{race}/join")
    players[0].post(f"/races/{race}/start")
    until(lambda: players[0].get(f"/races/{race}")["state"] == "open")
    return race, [(player, player.post(f"/races/{race}/games")["id"]) for player in players]


def play(racer, moves, first):
    with racer[0].socket(f"/games/{racer[1]}") as socket:
        for seq, move in enumerate(moves, first):
            assert socket.command(seq, move)["type"] == "frame"


def test_a_race_is_watched_from_its_start_to_its_report(server, visit, assert_accessible):
    race, (ada, bea, deep) = racing(server, "Ada", "Bea", "Deep")
    seat = visit(server, **PHONE)
    page, feed = seat.page, seat.page.locator("#feed li")
    page.goto(f"{seat.url}/races/{race}")
    seat.button("Show me the cards").click()
    page.locator("#confirm-peek").click()
    expect(page.locator("#odds .lane-home")).to_have_text(["50%", "50%"])

    casual = [NOTATION[move] for move in casual_line(deal(deck_of(DEAL)), Random(1))]
    play(ada, LINE[:150], 0)
    play(bea, casual[:20], 0)
    play(deep, ["resign"], 0)
    expect(page.locator("#odds .lane").first).to_contain_text("Ada")
    for words in (
        "Ada has emptied a column",
        "Ada is the new favourite",
        "Deep (bot) has resigned",
    ):
        expect(feed.filter(has_text=words)).to_have_count(1)
    tiles = page.locator(".cheered")
    expect(tiles.filter(has_text="Ada")).to_contain_text(re.compile(r"\d+% to clear"))
    expect(tiles.filter(has_text="Deep")).not_to_contain_text("%")
    tiles.filter(has_text="Ada").get_by_role("button", name="Applaud").click()
    expect(tiles.filter(has_text="Ada").locator(".cheer").first).to_have_text("👏1")
    assert_accessible(page)

    play(ada, LINE[150:], 150)
    play(bea, ["resign"], 20)
    expect(feed.filter(has_text="Ada has cleared the table")).to_be_visible()
    page.reload()
    expect(feed.filter(has_text="Ada has emptied a column")).to_have_count(1)
    page.get_by_role("link", name="Report").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("1 of 2 players cleared the table")
    expect(page.locator("#chances svg")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("link", name="Replay the race").click()
    expect(page.locator("#odds-chart .legend li")).to_have_text(["Ada", "Bea"])
    seat.open(ada[1], len(LINE))
    expect(page.locator(".cheer:visible")).to_have_text(["👏1"])


def test_a_win_in_one_tab_shows_on_the_races_page_in_another(server, visit):
    seat = visit(server, reduced_motion="no-preference")
    game = seat.post("/races/today/games")["id"]
    seat.page.goto(f"{seat.url}/races/today")
    tile = seat.page.locator(f'.tile[href$="{game}"]')
    expect(tile).to_be_attached()
    seat.play_by_socket(game, LINE)
    expect(tile.locator(".board")).to_have_attribute("data-won", re.compile("Won in"))


def test_the_rows_below_the_hundredth_stay_current(server, visit):
    field.enter(server, *((f"P{n}", 7, 1000 + n, True) for n in range(127)))
    seat = visit(server)
    seat.page.goto(f"{seat.url}/races/today")
    places = seat.page.locator("#standings [data-place]")
    for shown in (100, 128):
        seat.button("Show more").click()
        expect(places).to_have_count(shown)
    field.enter(server, ("Newcomer", 30, 1000, True))
    expect(places).to_have_text([*map(str, range(1, 129)), "–"])


def test_the_watch_room_replays_a_game_until_someone_plays(server, visit):
    seat, ada = visit(server), server.player()
    featured = seat.page.locator("#featured .tile")
    seat.page.goto(f"{seat.url}/watch")
    expect(featured).to_contain_text(re.compile("House bot.*Replay", re.IGNORECASE))
    expect(featured.locator(".board")).to_have_attribute("data-seq", "2")
    ada.play(ada.post("/games", {"deal": "1"})["id"], ["s"])
    expect(featured).to_contain_text("Ada")
    expect(featured).not_to_contain_text("Replay")


def test_the_watch_room_leaves_a_game_that_the_next_message_drops(server, visit):
    ada, bea = server.player(), server.player("Bea")
    games = [player.post("/games", {"deal": "1"})["id"] for player in (ada, bea)]
    for player, game in zip((ada, bea), games, strict=True):
        player.play(game, ["s"])
    lobbies = [{"type": "lobby", "games": [ada.get(f"/games/{game}")]} for game in games]
    seat = visit(server)
    seat.page.route_web_socket(
        "**/lobby/room", lambda room: [room.send(json.dumps(it)) for it in lobbies]
    )
    seat.page.goto(f"{seat.url}/watch")
    expect(seat.page.locator("#featured")).to_contain_text("Bea")


def test_a_game_in_another_sites_frame_is_followed_and_rewound(server, visit):
    ada = server.player()
    game = ada.post("/games", {"deal": "1"})["id"]
    page = visit(server).page
    page.set_content(f'<iframe src="{server.url}/games/{game}/embed" width="720" height="600">')
    frame = page.frame_locator("iframe")
    expect(frame.locator("#score")).to_contain_text("Live")
    ada.play(game, ["s", "s"])
    expect(frame.locator("#board")).to_have_attribute("data-seq", "2")
    frame.get_by_role("button", name="Previous move").click()
    expect(frame.locator("#board")).to_have_attribute("data-seq", "1")
    assert page.context.cookies() == []


def test_a_phone_gets_its_share_sheet(server, visit):
    seat = visit(server, **PHONE)
    seat.page.add_init_script("navigator.share = async ({text}) => { window.shared = text }")
    seat.start("/races/today/games", moves=["s", "resign"])
    seat.page.goto(seat.url)
    seat.button("Share result").click()
    assert "/races/" in seat.page.wait_for_function("window.shared").json_value()


@pytest.mark.parametrize("part", [".pile.target", ".rail > span"])
def test_with_forced_colours_targets_and_lanes_still_show(server, visit, part):
    seat = visit(server, forced_colors="active")
    seat.start("/races/today/games", moves=LINE[:2])
    seat.page.mouse.click(*seat.points(LINE[2])[0])
    style = """(it) => getComputedStyle(it, "::after").outlineStyle != "none" ||
        getComputedStyle(it).backgroundColor != getComputedStyle(it.parentNode).backgroundColor
        && getComputedStyle(it).forcedColorAdjust == "none" """
    assert seat.page.locator(part).first.evaluate(style)

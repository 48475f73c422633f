"""Leagues, the season and a result's figures in a browser."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser import field
from tests.browser.seat import PHONE
from tests.support.waiting import until
from tests.winning import LINE

FIRST_HOME = next(n for n, move in enumerate(LINE, 1) if move.endswith("^"))


def test_a_newcomer_makes_a_league_and_a_friend_joins_races_and_leaves(
    shared_server, visit, assert_accessible
):
    server = shared_server
    ada = visit(server, expected=["400"], permissions=["clipboard-read", "clipboard-write"])
    ada.page.goto(server.url)
    ada.page.get_by_role("link", name="Leagues").click()
    ada.page.get_by_label("Name").fill("<b>Club</b>")
    ada.page.get_by_label("Last day").fill("2001-01-01")
    ada.button("Make the league").click()
    expect(ada.page.get_by_role("alert")).to_contain_text("The last day is before the first")
    assert_accessible(ada.page)
    ada.page.get_by_label("Last day").clear()
    ada.button("Make the league").click()
    expect(ada.page.locator("h1")).to_have_text("<b>Club</b>")
    link = ada.page.locator("#invitation").input_value()
    league = link.rpartition("/")[2]

    start = (datetime.now(UTC) + timedelta(days=2)).replace(hour=9, minute=0)
    race = ada.post("/races", {"league": league, "starts_at": start.isoformat()})["race"]
    bo = visit(server, timezone_id="Asia/Kolkata", **PHONE)
    bo.page.goto(link)
    bo.button("Join the league").click()
    expect(bo.page.locator("#members-title")).to_have_text("Members 2")
    expect(bo.page.locator(".events time")).to_have_text(re.compile(", 14:30$"))

    # The race is given a rematch before it ends, so its page is one of a run.
    bo.post(f"/races/{race}/join")
    ada.post(f"/races/{race}/start")
    until(lambda: server.visitor().get(f"/races/{race}")["state"] == "open")
    games = [seat.post(f"/races/{race}/games")["id"] for seat in (ada, bo)]
    ada.play_by_socket(games[0], ["s", "resign"])
    ada.post(f"/races/{race}/rematch")
    ada.page.goto(f"{server.url}/races/{race}")
    expect(ada.page.locator("#result .tallies")).to_contain_text("0 points so far")
    expect(ada.page.locator("#series")).to_be_hidden()
    bo.play_by_socket(games[1], ["s", "resign"])
    expect(ada.page.locator("#series tbody tr")).to_have_count(2)
    expect(ada.page.locator("#result .tallies")).to_contain_text("1st in the running total")

    ada.page.get_by_role("link", name="League table").click()
    ada.button("Copy results").click()
    expect(ada.page.locator("#toast")).to_have_text("Copied.")
    assert re.fullmatch(
        f"Rankfile league: <b>Club</b>\n(🥇 .+: 0 points\n){{2}}{link}",
        ada.page.evaluate("navigator.clipboard.readText()"),
    )
    assert_accessible(ada.page)
    bo.page.goto(link)
    assert bo.page.evaluate("document.documentElement.scrollWidth") == 390
    bo.button("Leave the league").click()
    bo.button("Leave").click()
    expect(bo.page.locator("#league-table .you .badge")).to_have_text("Left")


def test_a_tile_agrees_with_the_standings_and_a_result_adds_up(
    shared_server, visit, assert_accessible
):
    ada = visit(shared_server)
    me = ada.post("/session")["id"]
    # Each game's clock ran on after its first card went home.
    field.enter(shared_server, (me, FIRST_HOME, 60_000, True), ("Slow", FIRST_HOME, 120_000, True))
    ada.page.goto(f"{shared_server.url}/races/today")
    time = f"{FIRST_HOME}:00"
    expect(ada.page.locator("#standings .you")).to_contain_text(time)
    expect(ada.page.locator(".tile-score").first).to_have_text(f"1 home · {time}")
    expect(ada.page.locator("#result .tallies")).to_contain_text(
        "51 points so far for the season1-day streak"
    )
    ada.page.locator("#result").get_by_role("link", name="season").click()
    expect(ada.page.locator("h1")).to_have_text("The season")
    assert_accessible(ada.page)

"""A start with a wrong clock or time zone does nothing that the next start cannot put right."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.cluster import rigged
from tests.cluster.browser import Browser
from tests.support.acting import until_home
from tests.support.waiting import until

DAY = 86400


def _restart(server, ahead):
    server.stop()
    server.env["AHEAD"] = str(ahead)
    server.start()


def _board(player, race="today"):
    game = player.post(f"/races/{race}/games")
    assert game["ranked"]
    return game["id"], game["frame"]["board"]


def _assert_running(player, game):
    before = player.play(game, ["s"])["elapsed_ms"]
    time.sleep(0.05)
    assert before < player.play(game, ["s"])["elapsed_ms"] < 600_000


@pytest.mark.parametrize(("database", "running"), [("serve", False), ("serve_postgres", True)])
def test_after_a_start_a_day_ahead_today_can_be_raced_on_an_unseen_deal(request, database, running):
    server = request.getfixturevalue(database)(**rigged.OPTIONS)
    ada, bo, cy = map(server.player, ("Ada", "Bo", "Cy"))
    today = ada.get("/races/today")["race"]
    tomorrow = (date.fromisoformat(today) + timedelta(days=1)).isoformat()
    early, first_deal = _board(ada)
    ada.play(early, until_home(3) + ["resign"] * (not running))
    starts_at = (datetime.now(UTC) + timedelta(hours=3)).isoformat()
    event = ada.post("/races", {"starts_at": starts_at})
    unstarted = ada.post("/races")["race"]

    _restart(server, DAY)
    wrong, second_deal = _board(bo)
    practice = bo.post("/games")["id"]
    assert bo.get(f"/races/{today}")["state"] == ("open" if running else "closed")
    until(lambda: bo.get(f"/races/{event['race']}")["starts_at"] is None)
    until(lambda: bo.get(f"/races/{unstarted}")["state"] == "closed")

    _restart(server, 0)
    race = cy.get("/races/today")
    assert (race["race"], race["state"]) == (today, "open")
    assert _board(cy)[1] not in (first_deal, second_deal)
    assert cy.http.get(f"/races/{tomorrow}").status_code == 404
    for player, game in [(bo, wrong), (bo, practice), *[(ada, early)] * running]:
        _assert_running(player, game)
    assert bo.get(f"/races/{bo.get(f'/games/{wrong}')['race']}")["you"]["game"] == wrong
    until(lambda: bo.get(f"/races/{event['race']}")["starts_at"] == event["starts_at"])
    until(lambda: bo.get(f"/races/{unstarted}")["state"] == "waiting")

    # What was played keeps its place and its points, and the day counts once.
    if running:
        ada.play(early, ["resign"])
    first = ada.get(f"/races/{ada.get(f'/games/{early}')['race']}")
    assert (first["state"], first["you"]["place"], first["you"]["home"]) == ("closed", 1, 3)
    ada.play(_board(ada)[0], ["resign"])
    cy.play(cy.get("/races/today")["you"]["game"], ["resign"])
    _restart(server, DAY)
    assert ada.get(f"/races/{today}")["state"] == "closed"
    you = ada.get(f"/seasons/{today[:7]}")["you"]
    assert (you["points"], you["races"]) == (3, 1)
    assert _board(bo)[1] != second_deal
    verified = server.run("verify")
    assert verified.returncode == 0, verified.stdout


def test_a_start_a_day_behind_or_years_ahead_costs_no_game_and_no_guest(serve):
    server = serve(**rigged.OPTIONS)
    ada, browser = server.player(), Browser(server.url)
    today, (game, _) = ada.get("/races/today")["race"], _board(ada)
    _restart(server, -DAY)
    _assert_running(ada, game)
    _restart(server, 0)
    race = ada.get("/races/today")
    assert (race["race"], race["you"]["game"]) == (today, game)

    for ahead in (1000 * DAY, 0):
        _restart(server, ahead)
        _assert_running(ada, game)
        assert browser.http.get("/api/v1/players/me").json()["id"] == browser.id
    assert server.run("verify").returncode == 0


def test_the_open_daily_stays_todays_when_the_zone_moves_west(serve):
    now = datetime.now(UTC)
    one_oclock = (now.replace(hour=1, minute=0) + timedelta(days=1) - now).total_seconds()
    options = {"RANKFILE_TIME_ZONE": "UTC", "AHEAD": str(one_oclock - 7200), **rigged.OPTIONS}
    server = serve(seeded=False, **options)
    ada, bo = server.player(), server.player("Bo")
    yesterday = ada.get("/races/today")["race"]
    _restart(server, one_oclock)
    today, (game, _) = ada.get("/races/today")["race"], _board(ada)
    assert ada.get(f"/races/{yesterday}")["state"] == "closed"

    server.env["RANKFILE_TIME_ZONE"] = "America/Los_Angeles"
    server.restart()
    assert ada.get("/races/today")["race"] == today
    assert ada.get(f"/races/{today}")["you"]["game"] == game
    assert bo.get(f"/games/{_board(bo)[0]}")["race"] == today

"""A jump of the machine's clock changes nothing until it has held."""

import time
from datetime import UTC, datetime

from tests.cluster import rigged
from tests.support.waiting import until

DAY = 86400


def _seconds_off(instant):
    return abs((datetime.fromisoformat(instant) - datetime.now(UTC)).total_seconds())


def test_play_goes_on_through_a_jump_which_is_followed_once_it_has_held(serve):
    server = serve(**rigged.OPTIONS)
    ada, bo = server.player(), server.player("Bo")
    game = ada.post("/races/today/games")["id"]
    today = ada.get("/races/today")["race"]
    socket = ada.socket(f"/games/{game}")

    rigged.upset(server, shift=DAY)
    until(lambda: "jumped by +86400 s" in server.log)
    with socket:
        assert socket.command(0, "s")["elapsed_ms"] < 600_000
    late = bo.post("/races/today/games")
    assert _seconds_off(late["started_at"]) < 600
    standings = ada.get("/races/today")
    assert (standings["race"], standings["state"]) == (today, "open")
    assert ada.http.get(f"{server.url}/players/{ada.id}").status_code == 200
    rigged.upset(server, shift=-DAY)
    until(lambda: "back in step" in server.log)

    # A step back waits, even once it has held, until no ranked clock is running.
    rigged.upset(server, hold=0)
    rigged.upset(server, shift=-1800)
    until(lambda: "jumped by -1800 s" in server.log)
    before = ada.play(game, ["s"])["elapsed_ms"]
    time.sleep(1.2)
    assert ada.play(game, ["s"])["elapsed_ms"] >= before + 1200
    assert "has held" not in server.log
    ada.play(game, ["resign"]), bo.play(late["id"], ["resign"])
    until(lambda: "jump of -1800 s has held" in server.log)

    # As when a paused machine resumes.
    cy = server.player("Cy")
    game = cy.post("/races/today/games")["id"]
    rigged.upset(server, shift=DAY)
    until(lambda: cy.get(f"/races/{today}")["state"] == "closed")
    assert cy.get(f"/games/{game}")["frame"]["status"] == "timed_out"

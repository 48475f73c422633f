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

    # Once a jump has held, in either direction, a ranked clock runs on from where it was.
    rigged.upset(server, hold=0)
    for seconds in (-1800, DAY):
        began, before = time.monotonic(), ada.play(game, ["s"])["elapsed_ms"]
        rigged.upset(server, shift=seconds)
        until(lambda seconds=seconds: f"jump of {seconds:+} s has held" in server.log)
        ada.play(game, ["s"])
        time.sleep(0.1)
        ran = (ada.play(game, ["s"])["elapsed_ms"] - before) / 1000
        assert 0 < ran <= time.monotonic() - began + 1
    assert ada.get("/races/today")["race"] != today
    assert server.run("verify").returncode == 0

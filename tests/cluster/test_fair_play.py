"""Under default settings, the four-second win gets no solution from the site, and no place."""

import html

import pytest

from tests.cluster.browser import Browser
from tests.support.waiting import until
from tests.winning import LINE

PASSWORD = "four knaves dancing"


@pytest.mark.parametrize("start", ["serve", "serve_postgres"])
def test_the_four_second_win_is_set_aside_until_an_organiser_restores_it(request, start):
    server = request.getfixturevalue(start)(
        RANKFILE_FAIR_PLAY="", DJANGO_SUPERUSER_PASSWORD=PASSWORD
    )
    scout, cheat = server.player("Scout"), server.player("Cheat")
    thrown = scout.post("/races/today/games")["id"]
    scout.play(thrown, ["resign"])
    assert scout.http.get(f"/games/{thrown}/record").json()["error"] == "veiled"
    assert scout.http.get("/export/games").content == b""
    review = until(lambda: "lost_from" in (got := scout.get(f"/games/{thrown}/review")) and got)
    assert (review["winnable_until"] is not None, review["winning_line"]) == (True, None)

    # With the line from elsewhere. A machine too slow for "too fast" makes it a plain copy.
    game = cheat.post("/races/today/games")["id"]
    with cheat.socket(f"/games/{game}") as socket:
        took_ms = [socket.command(seq, move) for seq, move in enumerate(LINE)][-1]["elapsed_ms"]
    reason = until(lambda: cheat.get(f"/games/{game}")["set_aside"])
    assert reason == "too_fast" or took_ms > 75_000
    assert game not in [row["game"] for row in scout.get("/races/today")["rows"]]
    page = scout.http.get(f"{server.url}/games/{game}").text
    assert ("Unranked" in page, "referee" in page, "Voided" in page) == (True, False, False)

    server.run("createsuperuser", "--noinput", "--username=Boss")
    boss = Browser(server.url)
    boss.log_in("Boss", PASSWORD)
    listed = html.unescape(boss.http.get("/admin/games/verdict/").text)
    assert "Set aside: " in listed
    assert "had been played before, mostly in the " in listed
    boss.post("/admin/games/verdict/", data={"action": "restore", "_selected_action": game})
    assert cheat.get("/races/today")["you"]["place"] == 1
    assert "Restored" in boss.http.get("/admin/games/verdict/").text
    assert server.run("verify").returncode == 0

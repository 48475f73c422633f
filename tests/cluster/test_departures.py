"""Logging in costs no honest result, and nobody who has gone stays in other people's way."""

import html

import pytest

from tests.cluster.browser import Browser
from tests.support.acting import until_home
from tests.support.waiting import until

PASSWORD = "four knaves dancing"


def _race(browser, cards):
    game = browser.post("/api/v1/races/today/games").json()["id"]
    for seq, action in enumerate([*until_home(cards), "resign"]):
        browser.post(f"/api/v1/games/{game}/commands", json={"seq": seq, "action": action})
    return game


def test_a_guests_earlier_and_better_try_survives_logging_in(server):
    phone, desk = Browser(server.url), Browser(server.url)
    desk.sign_up("Ada", PASSWORD)
    good = _race(phone, 5)
    _race(desk, 0)
    league = phone.post("/api/v1/leagues", json={"name": "Family"}).json()["id"]

    back = f"/leagues/{league}"
    assert f'href="/account?next={back}"' in phone.http.get(back).text
    assert f'href="/login?next={back}"' in phone.http.get(f"/account?next={back}").text
    assert phone.log_in("Ada", PASSWORD, next=back).headers["Location"] == back
    said = html.unescape(phone.http.get(back).text)
    assert "took over 1 game and 1 league. The try that you raced first" in said
    you = desk.http.get("/api/v1/races/today").json()["you"]
    assert (you["game"], you["home"]) == (good, 5)
    assert server.run("verify").returncode == 0


@pytest.mark.parametrize("declined", [False, True])
def test_no_dead_guest_stays_in_a_league(server, declined):
    guest, ada = Browser(server.url), Browser(server.url)
    ada.sign_up("Ada", PASSWORD)
    league = guest.post("/api/v1/leagues", json={"name": "Family"}).json()["id"]
    ada.post(f"/api/v1/leagues/{league}/join")
    # With a result of its own beside the account's, the guest's row lives on.
    race = guest.post("/api/v1/races").json()["race"]
    ada.post(f"/api/v1/races/{race}/join")
    guest.post(f"/api/v1/races/{race}/start")
    until(lambda: server.visitor().get(f"/races/{race}")["state"] == "open", pause=0.25)
    for each in (guest, ada):
        game = each.http.get(f"/api/v1/races/{race}").json()["you"]["game"]
        each.post(f"/api/v1/games/{game}/commands", json={"seq": 0, "action": "resign"})
    assert server.visitor().get(f"/races/{race}")["state"] == "closed"

    guest.log_in("Ada", PASSWORD, **{"leave_guest": "on"} if declined else {})
    assert guest.id not in ada.http.get(f"/leagues/{league}").text
    assert ada.post("/api/v1/races", json={"league": league}).status_code == 201


def test_a_ban_hands_over_withdraws_and_holds_no_race_open(serve):
    server = serve(DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    server.run("createsuperuser", "--noinput", "--username=Boss")
    boss, mallory, ada = Browser(server.url), server.player("Mallory"), server.player()
    boss.log_in("Boss", PASSWORD)
    league = mallory.post("/leagues", {"name": "Club"})["id"]
    coming, running = (mallory.post("/races", {"league": league})["race"] for _ in range(2))
    for race in (coming, running):
        ada.post(f"/races/{race}/join")
    mallory.post(f"/races/{running}/start")
    game = until(lambda: ada.get(f"/races/{running}")["you"]["game"], pause=0.25)

    boss.post(
        "/admin/games/player/", data={"action": "ban", "_selected_action": mallory.id, "index": 0}
    )
    started = ada.post(f"/races/{coming}/start")
    assert [row["player"]["id"] for row in started["rows"]] == [ada.id]
    assert ada.post("/races", {"league": league})["league"] == league
    assert ada.get(f"/races/{running}")["state"] == "open"
    ada.play(game, ["resign"])
    assert ada.get(f"/races/{running}")["state"] == "closed"
    assert server.run("verify").returncode == 0

"""A scheduled race deals exactly once, whichever workers are running at its start."""

from datetime import UTC, datetime, timedelta

from tests.support.waiting import until


def schedule(host, seconds):
    starts_at = datetime.now(UTC) + timedelta(seconds=seconds)
    return host.post("/races", {"starts_at": starts_at.isoformat()})


def test_two_servers_deal_a_scheduled_race_once(pair):
    host = pair[0].player("Host")
    race = schedule(host, 3600)["race"]
    pair[1].player().post(f"/races/{race}/join")
    # Brought forward only now, so that no slow join can miss it.
    pair[0].shell(
        "from datetime import timedelta; from django.utils import timezone;"
        "from games.services.races import lifecycle;"
        f"race = lifecycle.find({race!r});"
        "lifecycle.schedule(race, timezone.now() + timedelta(seconds=3)); race.save()"
    )
    with host.socket(f"/races/{race}") as one, host.via(pair[1]).socket(f"/races/{race}") as two:
        first, second = (
            socket.next("standings", where=lambda m: m["state"] == "open") for socket in (one, two)
        )
    assert first == second
    games = host.get("/games", race=race)["games"]
    assert [game["started_at"] for game in games] == [first["starts_at"]] * 2
    assert pair[1].run("verify").returncode == 0


def test_a_server_that_was_killed_over_the_start_gives_everyone_their_whole_clock(server):
    host = server.player("Host")
    made = host.post(f"/races/{schedule(host, 3600)['race']}/start")
    server.kill()
    missed = datetime.fromisoformat(made["starts_at"]) + timedelta(seconds=2)
    until(lambda: datetime.now(UTC) > missed)
    server.start()
    back = datetime.now(UTC)
    game = until(lambda: host.get(f"/races/{made['race']}")["you"]["game"], pause=0.5)
    assert datetime.fromisoformat(host.get(f"/games/{game}")["started_at"]) > back

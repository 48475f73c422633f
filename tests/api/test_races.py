"""Events, seasons and leagues over HTTP."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.waiting import until


def test_a_league_event_runs_from_its_schedule_to_its_table(shared_server):
    host, ann, bo = (shared_server.player(name) for name in ("Host", "Ann", "Bo"))
    league = host.post("/leagues", {"name": "Club", "best": 3})
    empty = {"name": "Club", "best": 3, "rows": [], "you": None, "next": None}
    assert league == {"id": league["id"], "joining": "open", "ended": False, **empty}
    starts_at = (datetime.now(UTC) + timedelta(days=2)).replace(microsecond=0)
    settings = {"title": "Final", "limit_ms": 60_000, "listed": False, "league": league["id"]}
    made = host.post("/races", {**settings, "host_plays": False, "starts_at": str(starts_at)})
    assert {name: made[name] for name in settings} == settings
    assert (made["host"]["id"], made["rows"], made["state"]) == (host.id, [], "waiting")
    assert datetime.fromisoformat(made["starts_at"]) == starts_at

    race = f"/races/{made['race']}"
    assert [who.post(f"{race}/join")["players"] for who in (host, ann, bo)] == [1, 2, 3]
    assert host.post(f"{race}/leave")["host"]["id"] == ann.id
    assert ann.post(f"{race}/remove", {"player": bo.id})["players"] == 1
    (listed,) = shared_server.visitor().get("/races", league=league["id"])["races"]
    assert listed == {key: value for key, value in ann.get(race).items() if key in listed}
    assert "rows" not in listed
    assert listed not in shared_server.visitor().get("/races")["races"]

    host.post(f"{race}/join")
    ann.post(f"{race}/start")
    game = until(lambda: ann.get(race)["you"]["game"])
    ann.play(game, ["resign"])
    host.play(host.get(race)["you"]["game"], ["s"])
    assert ann.post(f"{race}/end", {"seconds": 0})["state"] == "closed"
    row = {"place": 1, "player": made["host"], "points": 0, "races": 1, "wins": 0, "left": False}
    assert host.get(f"/leagues/{league['id']}")["you"] == row
    assert host.post(f"/leagues/{league['id']}/leave")["rows"] == [row | {"left": True}]
    profile = bo.get(f"/players/{host.id}")
    assert (profile["name"], profile["races"], profile["win_rate"]) == ("Host", 1, 0)
    assert bo.get("/seasons/current")["best"] == 20


@pytest.mark.parametrize(
    ("path", "body", "error"),
    [
        ("/races", {"starts_at": "2030-01-01T10:00:00"}, "malformed"),
        ("/races", {"starts_at": "0001-01-01T00:00:00+14:00"}, "malformed"),
        ("/races", {"limit_ms": 59_999}, "malformed"),
        ("/races", {"league": "nowhere"}, "not_found"),
        ("/races/today/leave", {}, "conflict"),
        ("/races/today/end", {"seconds": 601}, "malformed"),
        ("/leagues", {"name": "Club", "best": 0}, "malformed"),
    ],
)
def test_a_bad_setting_is_refused(shared_server, path, body, error):
    assert shared_server.player().http.post(path, json=body).json()["error"] == error

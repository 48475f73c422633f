"""Time in which no move could be stored is given back, and no other time is."""

import signal
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, pairwise

import psutil
import pytest

from tests.cluster import rigged
from tests.cluster.processes import workers
from tests.support.waiting import until

DOWN_SECONDS = 5


@contextmanager
def _stopped(server, how):
    serving = workers(server)
    if how == signal.SIGKILL:
        for process in {psutil.Process(server.process.pid), *serving}:
            process.kill()
    server.stop(how)
    yield
    server.start()


@contextmanager
def _disk_full(server):
    limits = {process: process.rlimit(psutil.RLIMIT_FSIZE) for process in workers(server)}
    for process, (_, most) in limits.items():
        # Less than a page of the database, so that the kernel fails every write to it.
        process.rlimit(psutil.RLIMIT_FSIZE, (4000, most))
    yield
    for process, roomy in limits.items():
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)


@contextmanager
def _postgres_stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def _on_one_clock(host, *others):
    race = host.post("/races")["race"]
    for other in others:
        other.post(f"/races/{race}/join")
    host.post(f"/races/{race}/start")
    until(lambda: host.get(f"/races/{race}")["state"] == "open", pause=0.25)
    return race, [each.get(f"/races/{race}")["you"]["game"] for each in (host, *others)]


def _stored(player, game, seq):
    """The clock at a move that is sent until it is stored."""
    path, command = f"/games/{game}/commands", {"seq": seq, "action": "s"}
    reply = until(lambda: (r := player.http.post(path, json=command)).status_code != 503 and r)
    return reply.raise_for_status().json()["elapsed_ms"]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("fault", ["kill", "term", "disk", "postgres"])
def test_an_outage_is_left_out_of_ranked_clocks(request, fault, count):
    fixture = request.getfixturevalue
    options = {"workers": count, "REDIS_URL": fixture("redis").url} if count > 1 else {}
    server = fixture("serve_postgres" if fault == "postgres" else "serve")(**options)
    until(lambda: len(workers(server)) == count)
    ada, bo, cy = map(server.player, ("Ada", "Bo", "Cy"))
    race, shared = _on_one_clock(ada, bo)
    games = [(ada, shared[0]), (bo, shared[1]), (cy, cy.post("/races/today/games")["id"])]
    outage = {
        "kill": lambda: _stopped(server, signal.SIGKILL),
        "term": lambda: _stopped(server, signal.SIGTERM),
        "disk": lambda: _disk_full(server),
        "postgres": lambda: _postgres_stopped(fixture("postgres")),
    }[fault]

    began = time.monotonic()
    before = [_stored(*game, 0) for game in games]
    with outage():
        down = time.monotonic()
        if fault in ("disk", "postgres"):
            until(lambda: not server.healthy())
        time.sleep(DOWN_SECONDS)
        down = time.monotonic() - down
    until(server.healthy)
    after = [_stored(*game, 1) for game in games]
    up = time.monotonic() - began - down

    for then, now in zip(before, after, strict=True):
        assert 0 < (now - then) / 1000 <= up + 3
    paused = [player.get(f"/games/{game}")["paused_ms"] for player, game in games]
    assert paused[0] == paused[1] == ada.get(f"/races/{race}")["paused_ms"]
    assert min(paused) / 1000 >= down - 3
    cy.play(games[2][1], ["resign"])
    assert cy.get(f"/games/{games[2][1]}/frames")["frames"][2]["elapsed_ms"] == after[2]
    verified = server.run("verify")
    assert verified.returncode == 0, verified.stdout


def test_an_outage_longer_than_the_limit_times_nobody_out_and_puts_off_a_called_time(serve):
    server = serve(**rigged.OPTIONS)
    host, ada = server.player("Host"), server.player()
    daily = ada.post("/races/today/games")["id"]
    race, (own, game) = _on_one_clock(host, ada)
    host.play(own, ["resign"])
    called = host.post(f"/races/{race}/end", {"seconds": 600})["ends_at"]
    server.kill()
    server.env["AHEAD"] = "7200"
    server.start()

    put_off = datetime.fromisoformat(host.get(f"/races/{race}")["ends_at"])
    assert put_off - datetime.fromisoformat(called) > timedelta(seconds=7197)
    assert [ada.play(each, ["s"])["status"] for each in (daily, game)] == ["playing"] * 2
    assert host.post(f"/races/{race}/end", {"seconds": 0})["state"] == "closed"
    last = ada.get(f"/games/{game}")["frame"]
    assert (last["status"], last["elapsed_ms"] < 600_000) == ("timed_out", True)
    assert server.run("verify").returncode == 0

    server.shell("from games.models import Game; Game.objects.update(paused_ms=0)")
    assert "wrong paused_ms" in server.run("verify").stdout
    server.run("rebuild")
    assert server.run("verify").returncode == 0


def test_a_rolling_restart_and_a_lost_link_give_nothing_back(pair):
    ada, bo = pair[0].player(), pair[1].player("Bo")
    game, practice = ada.post("/races/today/games")["id"], bo.post("/games")["id"]
    pair[0].kill()
    served, actions = [time.monotonic()], cycle(["s", "undo"])
    while served[-1] - served[0] < DOWN_SECONDS:
        time.sleep(0.25)
        bo.play(practice, [next(actions)])
        served.append(time.monotonic())
    paused_ms = ada.via(pair[1]).get(f"/games/{game}")["paused_ms"]
    # A machine that froze meanwhile did have an outage.
    assert paused_ms == 0 or max(b - a for a, b in pairwise(served)) > 1.5

"""What an organiser sees of a running server: health, metrics, the log and a clean stop."""

import json
import re
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster.browser import Browser
from tests.cluster.processes import METRICS, family, living, metric
from tests.support.server import MANAGE
from tests.support.waiting import PATIENCE, until


def test_health_is_public_and_metrics_are_off_by_default(shared_server):
    http = shared_server.visitor().http
    assert http.get(f"{shared_server.url}/healthz").json() == {"status": "ok"}
    for headers in ({}, {"Authorization": "Bearer"}):
        assert http.get(f"{shared_server.url}/metrics", headers=headers).status_code == 404


def test_metrics_need_their_token_and_the_log_holds_no_secret(serve):
    server = serve(RANKFILE_URL="http://127.0.0.1", **METRICS)
    ada, browser = server.player(), Browser(server.url)
    game = ada.post("/games", {"deal": "1"})["id"]
    with ada.socket(f"/games/{game}") as socket:
        assert socket.command(0, "s")["seq"] == 1
        assert socket.command(1, "aa")["error"] == "malformed"
        assert metric(server, "rankfile_sockets") == 1
    assert metric(server, "rankfile_events_total") == 1
    assert metric(server, "rankfile_commit_seconds_count") == 1
    assert metric(server, "rankfile_refusals_total", error="malformed") == 1
    assert metric(server, "rankfile_request_seconds_count", status="201") == 2
    assert ada.http.get(f"{server.url}/metrics").status_code == 401

    password = "a long and private phrase"
    form = {"name": "Grace", "password": password, "again": password}
    assert browser.post("/signup", data=form, origin="http://127.0.0.1").status_code == 302
    token = ada.player["token"]
    assert ada.http.get(f"/games?token={token}", headers={"Host": "wrong.test"}).status_code == 400
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3")) as database:
        database.execute("ALTER TABLE games_token RENAME TO mislaid")
    for _ in range(5):
        assert ada.http.get(f"/games/{game}").status_code == 503
    server.stop()

    address, *lines = server.log.splitlines()
    assert address.startswith(f"Rankfile is at {server.url}/")
    stamp = rf"\d{{4}}-\d\d-\d\d [\d:,]+ \[{server.process.pid}\] "
    assert [re.sub(stamp + r"(\w+) \S+", r"\1", line).split(". ")[0] for line in lines] == [
        "INFO Serving from SQLite, without Redis",
        "ERROR Invalid HTTP_HOST header: 'wrong.test'",
        "ERROR The database failed: no such table: games_token",
        "INFO Stopping",
    ]
    key = (server.data_dir / "secret_key").read_text()
    for secret in (token, password, key, *browser.http.cookies.values(), *METRICS.values()):
        assert secret not in server.log


def test_a_stop_finishes_the_move_under_way_and_tells_sockets_to_come_back(serve):
    server = serve(command=MANAGE)
    ada = server.player()
    game, ended = [ada.post("/games", {"deal": "1"})["id"] for _ in range(2)]
    ada.play(ended, ["s"] * 60 + ["resign"])
    assert ada.http.get(f"/games/{ended}/review").status_code == 202
    solvers = family(server)

    with (
        server.visitor().socket(f"/games/{game}") as watcher,
        closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3")) as rival,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as mover,
    ):
        # Holding the write lock keeps the move waiting until the stop has begun.
        rival.execute("BEGIN IMMEDIATE")
        command = '{"seq": 0, "action": "s"}'
        mover.request("POST", f"/api/v1/games/{game}/commands", command, ada.headers)
        assert ada.get(f"/games/{game}")["frame"]["seq"] == 0
        server.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            watcher.next("none")
        assert closed.value.rcvd.code == 1001
        rival.rollback()
        assert json.load(mover.getresponse())["seq"] == 1

    assert server.process.wait(PATIENCE) == 0
    until(lambda: not living(solvers))
    assert "ERROR" not in server.log
    assert "Warning" not in server.log


def test_a_form_is_not_parsed_on_the_event_loop(shared_server):
    # Twisted answers 400 to a multipart body that it cannot parse, before Rankfile sees it.
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    reply = shared_server.visitor().http.post(
        f"{shared_server.url}/healthz", content=b"not a form", headers=headers
    )
    assert reply.json() == {"status": "ok"}

"""Static files from memory, room for readers while writers wait, and streamed downloads."""

import io
import re
import socket
import sqlite3
import zipfile
from contextlib import ExitStack, closing

import httpx

from tests.cluster import rigged
from tests.cluster.browser import Browser
from tests.support.server import ROOT
from tests.support.waiting import PATIENCE


def test_a_static_file_is_the_source_whether_compressed_or_not(shared_server):
    with httpx.Client(base_url=shared_server.url, trust_env=False) as http:
        prefix = re.search(r'"(/static/\w+/)css/base\.css"', http.get("/").text)[1]
        source = (ROOT / "frontend/static/js/table/main.js").read_bytes()
        path = f"{prefix}js/table/main.js"
        small, plain = http.get(path), http.get(path, headers={"Accept-Encoding": "identity"})
        assert small.content == plain.content == source
        assert small.headers["Content-Encoding"] == "gzip"
        assert "Content-Encoding" not in plain.headers
        assert small.headers["Content-Type"] == "text/javascript; charset=utf-8"
        assert small.headers["Vary"] == "Accept-Encoding"
        assert http.head(path).headers["Content-Length"] == small.headers["Content-Length"]
        assert http.get(path, headers={"If-None-Match": small.headers["ETag"]}).status_code == 304
        assert http.get(f"{prefix}img/icon.svg").headers["Content-Type"] == "image/svg+xml"
        assert http.get(f"{prefix}admin/css/base.css").status_code == 200
        for missing in (f"{prefix}js", f"{prefix}%2e%2e/__init__.py", "/static/0/css/base.css"):
            assert http.get(missing).status_code == 404


def test_a_static_file_is_the_same_however_its_request_arrives(shared_server):
    page = httpx.get(shared_server.url, trust_env=False).text
    start = (
        b"GET %s HTTP/1.1\r\nHost: x\r\n"
        % re.search(r"/static/\w+/css/base\.css", page)[0].encode()
    )
    plain, source = start + b"\r\n", (ROOT / "frontend/static/css/base.css").read_bytes()
    # A body that reads as a request is still a body, and gets no answer of its own.
    with_body = start + b"Content-Length: %d\r\n\r\n" % len(plain)
    last = start + b"Connection: close\r\n\r\n"
    with socket.create_connection(("127.0.0.1", shared_server.port), timeout=PATIENCE) as link:
        for part in (plain, plain * 2, plain[:20], plain[20:], with_body, plain, last):
            link.sendall(part)
            httpx.get(f"{shared_server.url}/healthz", trust_env=False)
        with link.makefile("rb") as replies:
            heard = replies.read()
    assert heard.count(b"HTTP/1.1 200 OK") == heard.count(b"\r\n\r\n" + source) == 6


def test_reads_and_probes_are_answered_while_writers_wait_for_a_locked_database(shared_server):
    sign_up = (
        b"POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b'Content-Length: 15\r\n\r\n{"name": "Ada"}'
    )
    address = ("127.0.0.1", shared_server.port)
    with ExitStack() as stack:
        writers = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(60)]
        with closing(sqlite3.connect(shared_server.data_dir / "rankfile.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            for writer in writers:
                writer.sendall(sign_up)
            # It may say that writes are failing, which they are.
            probe = httpx.get(f"{shared_server.url}/healthz", trust_env=False, timeout=PATIENCE)
            assert probe.status_code in (200, 503)
            for _ in range(5):
                assert shared_server.visitor().get("/races/today")["state"] == "open"
        # Had the reads waited for a thread, the first writers would have given up by now.
        assert {writer.recv(12) for writer in writers} == {b"HTTP/1.1 201"}


def test_the_archive_of_all_games_is_sent_as_it_is_made(shared_server):
    ada = Browser(shared_server.url)
    for _ in range(3):
        game = ada.post("/api/v1/games", json={}).json()["id"]
        ada.post(f"/api/v1/games/{game}/commands", json={"seq": 0, "action": "resign"})
    reply = ada.http.get("/account/games.zip")
    assert reply.headers["Transfer-Encoding"] == "chunked"
    archive = zipfile.ZipFile(io.BytesIO(reply.content))
    assert (len(archive.namelist()), archive.testzip()) == (3, None)
    # Django warns when it has to gather a response before sending it.
    assert "StreamingHttpResponse" not in shared_server.log


def test_an_ended_games_frames_are_shared_and_still_veiled_for_each_viewer(shared_server):
    ada, bo = shared_server.player(), shared_server.player("Bo")
    game = ada.post("/races/today/games")["id"]
    ada.play(game, ["s", "resign"])
    for route in ("frames", "chances"):
        assert ada.http.get(f"/games/{game}/{route}").status_code == 200
    assert all(frame["board"] for frame in ada.get(f"/games/{game}/frames")["frames"])
    assert not any(frame["board"] for frame in bo.get(f"/games/{game}/frames")["frames"])
    assert bo.http.get(f"/games/{game}/chances").json()["error"] == "veiled"
    bo.post("/races/today/peek")
    assert bo.get(f"/games/{game}/frames") == ada.get(f"/games/{game}/frames")


def test_an_overloaded_server_sheds_readers_and_still_seats_a_racer(serve):
    server = serve(**rigged.OPTIONS, LONGEST_QUEUE="0")
    ada = server.player()
    for path in ("/seasons/current", "/api/v1/races/today/tracks"):
        shed = httpx.get(server.url + path, trust_env=False)
        assert (shed.status_code, int(shed.headers["Retry-After"]) > 0) == (503, True)
        assert "busy" in shed.text
    game = ada.post("/races/today/games")["id"]
    assert httpx.get(f"{server.url}/games/{game}", trust_env=False).status_code == 200
    assert ada.play(game, ["s"])["seq"] == 1

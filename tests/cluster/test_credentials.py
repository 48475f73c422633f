"""Guests outlive a restore and a new secret key. Nothing outlives a new password."""

import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.cluster.browser import Browser
from tests.support.client import Client, session_cookie
from tests.support.server import MANAGE, Server

PASSWORD = "four knaves dancing"


def _assert_is(cookie, player_id, server):
    """Over HTTP and on a socket, with nothing but the cookie that was held before."""
    browser = Browser(server.url, cookie=cookie)
    assert browser.id == player_id
    game = browser.post("/api/v1/games", json={"deal": "1"}).json()["id"]
    browser.http.cookies.clear()
    browser.http.cookies.set(*cookie.split("="))
    with browser.socket(f"/games/{game}", server.url) as socket:
        assert socket.command(0, "s")["seq"] == 1


def test_a_backup_alone_restores_a_guest_but_does_not_hold_their_cookie(server, serve, tmp_path):
    guest, file = Browser(server.url), tmp_path / "backup.sqlite3"
    cookie = session_cookie(guest.http.cookies)
    server.run("backup", file)
    assert cookie.split("=")[1].encode() not in file.read_bytes()
    assert Server(tmp_path / "new").run("restore", file).returncode == 0
    _assert_is(cookie, guest.id, serve(data_dir=tmp_path / "new"))


def test_pg_dump_alone_restores_a_guest(postgres, serve_postgres, serve, tmp_path):
    server, url, file = serve_postgres(), postgres.database(), tmp_path / "dump"
    guest = Browser(server.url)
    dump = [postgres.programs / "pg_dump", "-Fc", "-f", file, server.env["DATABASE_URL"]]
    subprocess.run(dump, check=True)
    subprocess.run([postgres.programs / "pg_restore", "-d", url, file], check=True)
    restored = serve(seeded=False, DATABASE_URL=url)
    _assert_is(session_cookie(guest.http.cookies), guest.id, restored)


def test_a_new_secret_key_logs_accounts_out_and_keeps_guests(server):
    guest, member = Browser(server.url), Browser(server.url)
    member.sign_up("Ada", PASSWORD)
    server.env["RANKFILE_SECRET_KEY"] = "another key"
    server.restart()
    _assert_is(session_cookie(guest.http.cookies), guest.id, server)
    assert member.http.get("/api/v1/players/me").status_code == 401


def test_a_visit_before_the_restore_does_not_cost_a_guest_their_cookie(server):
    guest = Browser(server.url)
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3", timeout=60)) as db:
        with db:
            db.execute("CREATE TABLE kept AS SELECT * FROM django_session")
            db.execute("DELETE FROM django_session")
        assert guest.http.get("/").status_code == 200
        with db:
            db.execute("INSERT INTO django_session SELECT * FROM kept")
    assert guest.http.get("/api/v1/players/me").json()["id"] == guest.id


@pytest.mark.parametrize("by", ["player", "organiser", "command"])
def test_a_new_password_ends_tokens_and_sessions_and_works_at_once(serve, by):
    server = serve(RANKFILE_RATE_LIMITS="on", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    ada, thief, new = Browser(server.url), Browser(server.url), "a wholly different phrase"
    ada.sign_up("Ada", PASSWORD)
    thief.log_in("Ada", PASSWORD)
    token = re.search(r"rf_[\w-]+", thief.post("/account/tokens").text)[0]
    program = Client(server.url, {"id": ada.id, "token": token})
    assert program.get("/players/me")["id"] == ada.id

    if by == "player":
        form = {"current": PASSWORD, "password": new, "again": new}
        assert ada.post("/account/password", data=form).status_code == 302
        assert "API tokens no longer work" in ada.http.get("/account").text
    else:
        guesser = Browser(server.url)
        while guesser.log_in("Ada", "a guess").status_code != 429:
            pass
    if by == "organiser":
        server.run("createsuperuser", "--noinput", "--username=Boss")
        guesser.log_in("Boss", PASSWORD)
        form = {"action": "reset_password", "_selected_action": ada.id, "index": 0}
        page = guesser.post("/admin/games/player/", data=form).text
        assert "API tokens have ended" in page
        new = re.search("<code>(.+?)</code>", page)[1]
    if by == "command":
        options = {"env": server.env, "capture_output": True, "start_new_session": True}
        typed = f"{new}\n{new}\n".encode()
        subprocess.run([*MANAGE, "changepassword", "Ada"], input=typed, check=True, **options)

    assert program.http.get("/players/me").status_code == 401
    assert thief.http.get("/api/v1/players/me").status_code == 401
    assert Browser(server.url).log_in("Ada", new).status_code == 302

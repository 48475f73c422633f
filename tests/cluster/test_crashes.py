"""No acknowledged move is lost, and none is falsely acknowledged, whatever stops or fails."""

import random
import signal
import sys
import time

import psutil
import pytest
from django.db import connection

from tests.cluster.browser import Browser
from tests.cluster.load import Load
from tests.support.client import session_cookie
from tests.support.waiting import until

_MAKE_THE_SESSION_DUE_FOR_RENEWAL = """
import json
from django.contrib.sessions.models import Session
row = Session.objects.get()
row.session_data = json.dumps(json.loads(row.session_data) | {"month": "2025-01"})
row.save()
"""


def test_ten_kills_under_load_lose_no_acknowledged_move(server):
    moments = random.Random(9)
    with Load(server) as load:
        for _ in range(10):
            load.advance()
            time.sleep(moments.uniform(0, 0.05))
            server.kill()
            assert server.process.returncode == -signal.SIGKILL
            server.start(wait=False)
        load.advance()
    load.assert_kept(server)


@pytest.mark.django_db
def test_every_commit_is_synced_to_disk():
    """A kill leaves the operating system's cache intact, so only this guards against power cuts."""
    asked = {"sqlite": ("PRAGMA synchronous", 2), "postgresql": ("SHOW synchronous_commit", "on")}
    query, full = asked[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(query)
        assert cursor.fetchone() == (full,)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")
def test_a_failed_disk_write_is_unavailable_and_play_resumes(server):
    process = psutil.Process(server.process.pid)
    browser = Browser(server.url)
    server.shell(_MAKE_THE_SESSION_DUE_FOR_RENEWAL)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    with Load(server) as load:
        load.advance()
        # Less than a page of the database, so that the kernel fails every write to it.
        process.rlimit(psutil.RLIMIT_FSIZE, (4000, roomy[1]))
        _assert_nothing_is_acknowledged(server, load)
        page = browser.http.get("/")
        assert (page.status_code, session_cookie(page.cookies)) == (200, "")
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        load.advance()
        assert session_cookie(browser.http.get("/").cookies)
        server.player("Newcomer").post("/games")
    assert "The database failed: disk I/O error" in server.log
    server.kill()
    load.assert_kept(server.start())


def test_a_postgres_restart_or_crash_is_unavailable_and_play_resumes(postgres, serve_postgres):
    server = serve_postgres()
    browser = Browser(server.url)
    with Load(server) as load, server.visitor().socket(f"/games/{load.movers[0].game}") as watcher:
        load.advance()
        postgres.stop()
        try:
            _assert_nothing_is_acknowledged(server, load)
            assert not server.healthy()
            for page in map(browser.http.get, ["/", "/no-such-page"]):
                assert (page.status_code, "Back in a moment" in page.text) == (503, True)
        finally:
            postgres.start()
        load.advance()
        postgres.stop(signal.SIGQUIT)
        postgres.start()
        load.advance()
        until(server.healthy)
        watcher.frame(load.movers[0].acknowledged[-1]["seq"])
    assert "The database failed" in server.log
    load.assert_kept(server)


def _assert_nothing_is_acknowledged(server, load):
    load.until_each(lambda mover: mover.refusals)
    counts = load.counts()
    refused = server.visitor().http.post("/players", json={"name": "Newcomer"})
    assert (refused.status_code, refused.json()["error"]) == (503, "unavailable")
    load.until_each(lambda mover: mover.refusals["unavailable"] > 1)
    assert load.counts() == counts

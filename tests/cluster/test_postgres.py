"""PostgreSQL behaves as SQLite does, and a site can move to it without losing anything."""

import os
import shutil
import subprocess
import sys

import psycopg

from tests.fixtures import format_1
from tests.support import needs
from tests.support.server import ROOT, Server
from tests.support.services import PgBouncer

_EVERY_ROW = """
from pprint import pprint
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = sorted(model.objects.values_list(), key=lambda row: [repr(value) for value in row[:2]])
    pprint((model._meta.label, rows))
"""


def test_the_store_and_services_pass_their_tests_on_postgres(postgres):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(
        [*command, "-m", "not processes", "tests/store", "tests/services"],
        env={**env, "TEST_DATABASE_URL": postgres.database()},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_move_from_sqlite_keeps_every_row_exactly(postgres, serve, tmp_path):
    shutil.copyfile(format_1.FILE, tmp_path / "rankfile.sqlite3")
    url, backup = postgres.database(), tmp_path / "backup.sqlite3"
    old, new = Server(tmp_path), Server(tmp_path, DATABASE_URL=url)
    for server, *command in [(old, "migrate"), (old, "backup", backup), (new, "restore", backup)]:
        done = server.run(*command)
        assert done.returncode == 0, done.stderr

    assert f"database {url.split('/')[-1]} on 127.0.0.1:{postgres.port}." in done.stderr
    rows = old.shell(_EVERY_ROW)
    assert "datetime.datetime(2025, 1, 6, 9, 0, 0, 123456, " in rows
    assert new.shell(_EVERY_ROW) == rows
    format_1.assert_served_by(serve(seeded=False, data_dir=tmp_path, DATABASE_URL=url))
    assert "pg_dump" in new.run("backup", backup).stderr


def test_a_format_1_database_is_migrated_in_place(postgres, serve, tmp_path):
    url = postgres.database()
    format_1.load_into_postgres(Server(tmp_path, DATABASE_URL=url))
    format_1.assert_served_by(serve(seeded=False, data_dir=tmp_path, DATABASE_URL=url))


def test_a_start_behind_pgbouncer_leaves_no_lock_for_the_next_to_wait_on(
    postgres, seeded_postgres, serve
):
    program = needs.program(
        "PgBouncer", "apt-get install pgbouncer", "pgbouncer", folders=["/usr/sbin"]
    )
    direct = postgres.database(copy_of=seeded_postgres.env["DATABASE_URL"])
    with PgBouncer(program, postgres) as bouncer:
        url = direct.replace(f":{postgres.port}/", f":{bouncer.port}/")
        with psycopg.connect(url) as one, psycopg.connect(url) as two:
            # With two connections to choose from, a session's statements go to different ones.
            one.execute("SELECT 1"), two.execute("SELECT 1")
        server = serve(seeded=False, data_dir=seeded_postgres.data_dir, DATABASE_URL=url)
        ada = server.player()
        assert ada.play(ada.post("/races/today/games")["id"], ["s"])["seq"] == 1
        server.stop()
        with psycopg.connect(direct) as link:
            held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
            assert link.execute(held).fetchall() == []

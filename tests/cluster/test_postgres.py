"""PostgreSQL behaves as SQLite does, and a site can move to it without losing anything."""

import os
import subprocess
import sys

import psycopg

from tests.fixtures import format_1, format_2
from tests.fixtures.loading import load_into_postgres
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
        [*command, "-m", "not processes", "tests/db", "tests/store", "tests/services"],
        env={**env, "TEST_DATABASE_URL": postgres.database()},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_move_from_sqlite_keeps_every_row_exactly(postgres, serve, tmp_path):
    format_1.copy_to(tmp_path / "rankfile.sqlite3")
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
    file = format_1.copy_to(tmp_path / "old.sqlite3")
    load_into_postgres(Server(tmp_path, DATABASE_URL=url), file, "0001")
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


def test_a_format_2_database_is_migrated_in_place(postgres, serve, tmp_path):
    url = postgres.database()
    load_into_postgres(Server(tmp_path, DATABASE_URL=url), format_2.FILE, "0010")
    format_2.assert_served_by(serve(seeded=False, data_dir=tmp_path, DATABASE_URL=url))


def test_a_database_that_is_not_utf8_is_refused_with_a_command_that_makes_one(postgres, tmp_path):
    createdb = [postgres.programs / "createdb", "-h127.0.0.1", f"-p{postgres.port}", "-Urankfile"]
    subprocess.run([*createdb, "-ESQL_ASCII", "-lC", "-Ttemplate0", "ascii"], check=True)
    for command in (["migrate"], ["serve", "--port=0"]):
        (line,) = (
            Server(tmp_path, DATABASE_URL=postgres.url("ascii")).run(*command).stderr.splitlines()
        )
        assert "encoding is SQL_ASCII" in line
    subprocess.run([*createdb, *line.split("`")[1].replace("NAME", "made").split()[1:]], check=True)
    assert Server(tmp_path, DATABASE_URL=postgres.url("made")).run("migrate").returncode == 0


# Moves and calls of time, as fast as they will go.
_CONTEND = """
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from django.db import transaction
from games import clock
from games.engine.events import Event
from games.engine.game import evolve
from games.models import Player
from games.services.races import lifecycle, timeouts
from games.store.games.append import Append, commit
from games.store.games.load import latest

race = lifecycle.find("today")
games = [lifecycle.deal_to(race, Player.objects.create(name="Ada")) for _ in range(60)]

def move(folded):
    for seq in range(1, 61):
        event = Event(seq, "s", seq, "s")
        after = [each._replace(state=evolve(each.state, event)) for each in folded]
        commit([Append(a.state, [event], b, clock.now()) for a, b in zip(folded, after)])
        folded = after

with ThreadPoolExecutor() as threads:
    moving = threads.submit(move, [each for _, each in sorted(latest(games).items())])
    ends_at = clock.now() + timedelta(minutes=50)
    while not moving.done():
        ends_at -= timedelta(milliseconds=1)
        with transaction.atomic():
            timeouts.call_time(lifecycle.locked(race), ends_at)
    moving.result()
"""


def test_calling_time_never_deadlocks_against_moves(postgres, seeded_postgres):
    url = postgres.database(copy_of=seeded_postgres.env["DATABASE_URL"])
    Server(seeded_postgres.data_dir, DATABASE_URL=url).shell(_CONTEND)

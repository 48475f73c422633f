"""Settings are read strictly, and what cannot start says why in one line."""

import os
import re
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.management import get_commands

from tests.support.server import ROOT, Server
from tests.support.waiting import free_port

BAD = [
    ("RANKFILE_DATA_DIR", f"{os.devnull}/rankfile"),
    ("RANKFILE_URL", "cards.example.org"),
    ("RANKFILE_URL", "https://example.org/cards"),
    ("RANKFILE_URL", "https://cards example.org"),
    ("RANKFILE_TIME_ZONE", "Europe"),
    ("RANKFILE_RACE_SECONDS", "0"),
    ("RANKFILE_RACE_SECONDS", "1h"),
    ("RANKFILE_DEAL_STOCK", "-1"),
    ("RANKFILE_RATE_LIMITS", "maybe"),
    ("RANKFILE_INVITATION_ONLY", "2"),
    ("RANKFILE_DEBUG", "of"),
    ("RANKFILE_PROXY_HEADER", "X-Real-IP: yes"),
    ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/cards"),
    ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1:port/cards"),
    ("DATABASE_URL", "sqlite://:memory:"),
    ("DATABASE_URL", "sqlite:///{tmp}/cards.sqlite3?colour=red"),
    ("DATABASE_URL", f"sqlite:///{os.devnull}/cards.sqlite3"),
    ("REDIS_URL", "http://:hunter2@127.0.0.1"),
    ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}?colour=red"),
]


def refusal(server, *arguments):
    done = server.run(*arguments or ("serve", "--port=0"))
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    assert "hunter2" not in line
    return line


@pytest.mark.parametrize(("name", "value"), BAD)
def test_a_bad_setting_stops_start_up_with_its_name(tmp_path, name, value):
    value = value.format(tmp=tmp_path, closed=free_port())
    assert name in refusal(Server(tmp_path, **{name: value}))


def test_a_postgres_that_is_down_stops_start_up_with_the_cause(tmp_path):
    url = f"postgres://ada:hunter2@127.0.0.1:{free_port()}/cards"
    assert re.search(
        "Connection refused.*DATABASE_URL", refusal(Server(tmp_path, DATABASE_URL=url))
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [("rankfile.sqlite3", "A shopping list", "not a database"), ("secret_key", "", "is empty")],
)
def test_a_damaged_file_stops_start_up_and_is_left_alone(tmp_path, name, content, words):
    (tmp_path / name).write_text(content)
    assert words in refusal(Server(tmp_path))
    assert (tmp_path / name).read_text() == content


def test_a_database_from_a_newer_release_stops_start_up(seeded_data, tmp_path):
    shutil.copytree(seeded_data, tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect(tmp_path / "rankfile.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'games', '9999_later', 0)")
    assert "newer release" in refusal(Server(tmp_path))


def test_a_taken_port_and_workers_without_redis_say_what_to_change(shared_server):
    assert "Try another --port" in refusal(shared_server, "serve", f"--port={shared_server.port}")
    assert "needs REDIS_URL" in refusal(shared_server, "serve", "--port=0", "--workers=2")


def test_an_https_address_passes_the_deployment_checks_with_a_private_lasting_key(tmp_path):
    server = Server(tmp_path / "new", RANKFILE_URL="https://cards.example.org")
    done = server.run("check", "--deploy", "--fail-level=WARNING")
    assert (done.returncode, done.stderr) == (0, "")
    key = server.data_dir / "secret_key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert stat.S_IMODE(server.data_dir.stat().st_mode) == 0o700
    first = key.read_text()
    assert server.shell("from django.conf import settings; print(settings.SECRET_KEY)") == first


def test_show_solve_and_bot_create_no_files(shared_server, tmp_path):
    command = [sys.executable, ROOT / "manage.py"]
    env = {"HOME": tmp_path, "TMPDIR": tmp_path, "PATH": os.environ["PATH"]}
    for arguments in (
        ["show", ROOT / "tests" / "fixtures" / "format-1.rfg"],
        ["solve", "--deal=1"],
        ["bot", f"--url={shared_server.url}", "--deal=1", "--flat-out"],
    ):
        subprocess.run([*command, *arguments], env=env, cwd=tmp_path, check=True, timeout=200)
        assert list(tmp_path.iterdir()) == []


def test_every_setting_and_command_is_documented():
    page = (ROOT / "docs" / "settings.md").read_text()
    source = (ROOT / "rankfile_site" / "settings.py").read_text()
    names = set(re.findall(r'"(RANKFILE_\w+|\w+_URL)"', source))
    assert names == set(re.findall(r"^\| `([A-Z_]+)`", page, re.MULTILINE))
    ours = {name for name, app in get_commands().items() if app in ("games", "rankfile_site")}
    assert ours <= set(re.findall(r"^\| `rankfile (\w+)", page, re.MULTILINE))

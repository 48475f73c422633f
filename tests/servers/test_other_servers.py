"""The whole site under `manage.py runserver` and under plain Daphne, and where none can run."""

import re
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest
from django.core.management import execute_from_command_line
from websockets.exceptions import ConnectionClosed

from tests.support.server import MANAGE, ROOT, Server
from tests.support.waiting import PATIENCE, until
from tests.winning import FINISH_AT, LINE

COMMANDS = {
    "runserver": "manage.py runserver {}",
    "daphne": "-m daphne --port {} rankfile_site.asgi:application",
}


@contextmanager
def running(name, server, source=ROOT):
    log = server.data_dir / "log"
    command = [sys.executable, *COMMANDS[name].format(server.port).split()]
    with log.open("w") as out:
        server.process = subprocess.Popen(
            command, env=server.env, cwd=source, stdout=out, stderr=out
        )
    try:
        until(server.healthy)
        yield server
    finally:
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.stop(signal.SIGINT)
        print(log.read_text())
    until(lambda: all(map(has_ended, family)))
    assert not re.search("Traceback|Warning", log.read_text())


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def fetch(server, path):
    return httpx.get(
        server.url + path, trust_env=False, verify=False, timeout=PATIENCE
    ).raise_for_status()


def style_sheet(server):
    return fetch(server, re.search(r'href="([^"]+/base\.css)"', fetch(server, "/login").text)[1])


@pytest.fixture(scope="module", params=COMMANDS)
def site(request, tmp_path_factory, seeded_data):
    data = shutil.copytree(seeded_data, tmp_path_factory.mktemp(request.param) / "data")
    with running(request.param, Server(data)) as server:
        yield server


def test_a_daily_is_raced_over_a_socket_watched_from_a_second_and_replayed(site):
    ada, bob = site.player("Ada"), site.player("Bob")
    bob.post("/races/today/peek")
    game = ada.post("/races/today/games")["id"]
    with ada.socket(f"/games/{game}") as racing, bob.socket(f"/games/{game}") as watching:
        played, watched = [racing.frame(0)], [watching.frame(0)]
        for seq, action in enumerate(LINE[:FINISH_AT]):
            played.append(racing.command(seq, action))
            watched.append(watching.frame(seq + 1))
        racing.send({"seq": FINISH_AT, "action": "finish"})
        assert watching.frame(len(LINE))["status"] == "won"
    replayed = bob.get(f"/games/{game}/frames")["frames"]
    assert len(replayed) == len(LINE) + 1
    assert played == watched == replayed[: FINISH_AT + 1]
    assert ada.get("/races/today")["you"]["place"] == 1


def test_a_refused_socket_gets_its_error_and_then_its_close_code(site):
    with site.visitor().socket("/games/nothing") as socket:
        assert socket.next()["error"] == "not_found"
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.next()


def test_static_files_are_served(site):
    sheet = style_sheet(site)
    assert sheet.headers["Content-Type"].startswith("text/css")
    assert sheet.content == (ROOT / "frontend/static/css/base.css").read_bytes()


def test_the_scheduler_plays_the_house_bots_moves(site):
    game = site.player().post("/bot-games")["id"]
    with site.visitor().socket(f"/games/{game}") as socket:
        assert socket.frame(1)["action"]


def test_runserver_follows_edits_after_migrate_and_a_reload_ends_its_search_workers(tmp_path):
    source = tmp_path / "source"
    for package in ("frontend", "games", "rankfile_site"):
        shutil.copytree(ROOT / package, source / package, ignore=lambda *_: ["node_modules"])
    shutil.copy(ROOT / "manage.py", source)
    server = Server(tmp_path / "data")
    (refusal,) = server.run("runserver", server.port).stderr.splitlines()
    assert "migrate" in refusal
    assert server.run("migrate").returncode == 0

    def edit(path, old, new):
        (source / path).write_text((ROOT / path).read_text().replace(old, new))

    # The reloader misses an edit made before its first look at a file, so these edit until seen.
    def python_is_followed(child):
        edit("games/web/probes.py", '"ok"', '"edited"')
        return has_ended(child)

    def template_is_followed():
        edit("frontend/templates/base.html", "Past games", "Old games")
        return "Old games" in fetch(server, "/login").text

    with running("runserver", server, source):
        (child,) = psutil.Process(server.process.pid).children()
        until(template_is_followed, pause=0.3)
        edit("frontend/static/css/base.css", "body", "body.edited")
        assert "body.edited" in style_sheet(server).text

        # On an empty database, the scheduler sets a worker searching for today's deal.
        until(lambda: any("spawn_main" in " ".join(each.cmdline()) for each in child.children()))
        before = [child, *child.children()]
        until(lambda: python_is_followed(child), pause=0.3)
        until(lambda: all(map(has_ended, before)))
        assert fetch(server, "/healthz").json() == {"status": "edited"}


@pytest.mark.parametrize("command", ["serve", "runserver"])
def test_on_windows_the_server_says_what_to_do_in_one_line(command, monkeypatch, capsys):
    monkeypatch.setattr("rankfile_site.server.listening.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(SystemExit, match="1"):
        execute_from_command_line(["rankfile", command])
    (line,) = capsys.readouterr().err.splitlines()
    assert "inside WSL" in line


@pytest.mark.parametrize("argument", ["version", "--version"])
def test_the_version_is_rankfiles(tmp_path, argument):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert Server(tmp_path).run(argument).stdout == f"{project['version']}\n"


def test_other_commands_do_not_import_daphne(tmp_path):
    code = (
        "import sys; from django.core.management import call_command; call_command('check');"
        "import rankfile_site.management.commands.runserver;"
        "print({'daphne', 'twisted'} & sys.modules.keys())"
    )
    assert Server(tmp_path, command=MANAGE).shell(code).endswith("set()")


def test_a_search_worker_does_not_import_django():
    """A worker begins by importing the program that started it."""
    code = "import sys, manage, games.runtime.children; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "False\n"

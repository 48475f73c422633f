"""Starting the servers to be measured, on loopback, and reading their CPU time and memory."""

import socket
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from games.engine.cards import parse_deck
from games.engine.position import Position, deal
from tests.support.server import ROOT, Server
from tests.support.waiting import free_port, until


@contextmanager
def rankfile(prepare: str = "", checkout: Path | None = None, **settings: Any) -> Iterator[Any]:
    """`rankfile serve` with today's race on the known deal, after running `prepare` if given.

    Another checkout is run with its own `.venv`.
    """
    root, python = (checkout, checkout / ".venv/bin/python") if checkout else (ROOT, sys.executable)
    with tempfile.TemporaryDirectory(prefix="rankfile-bench-") as folder:
        server = Server(folder, command=[python, root / "manage.py"], **settings)
        for step in filter(None, ("-m tests.support.seed", prepare)):
            subprocess.run([python, *step.split()], env=server.env, cwd=root, check=True)
        try:
            yield server.start()
        finally:
            server.stop()


@contextmanager
def baseline(name: str, env: Mapping[str, str]) -> Iterator[tuple[int, int]]:
    """The port and process id of a module in `benchmarks.baselines`."""
    port, module = free_port(), f"benchmarks.baselines.{name}"
    daphne = ["daphne", "--verbosity=0", f"--port={port}", f"{module}:application"]
    arguments = [module, str(port)] if name == "bare" else daphne
    with subprocess.Popen([sys.executable, "-m", *arguments], env=env, cwd=ROOT) as process:
        try:
            until(lambda: listens(port))
            yield port, process.pid
        finally:
            process.kill()


def entrant(server: Any) -> tuple[str, str]:
    """The socket path and token of a new player's ranked game."""
    player = server.player()
    return f"/ws/v1/games/{player.post('/races/today/games')['id']}", player.player["token"]


def position_dealt(server: Any, race: str) -> Position:
    """From the database, since no route gives an open race's deck."""
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3")) as database:
        (deck,) = database.execute("SELECT deck FROM games_race WHERE id = ?", [race]).fetchone()
    return deal(parse_deck(deck))


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def family(server: Any) -> list[psutil.Process]:
    """The server's process and its workers."""
    first = psutil.Process(server.process.pid)
    return [first, *first.children(recursive=True)]


def family_cpu_seconds(server: Any) -> float:
    return sum(cpu_seconds(each.pid) for each in family(server))


def memory_kb(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1000


def percentiles(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"


def judge(what: str, value: float, most: float) -> None:
    verdict = "met" if value <= most else "MISSED"
    print(f"  {what}: {value:.3g} (target: at most {most:.3g}, {verdict})")


def judge_growth(times: Mapping[str, tuple[list[float], list[float]]]) -> None:
    """Each request's seconds on a small server, and on one ten times its size."""
    for name, (before, after) in times.items():
        what = f"{name}, {median(before) * 1000:.1f} ms then {median(after) * 1000:.1f} ms"
        judge(what, median(after) / median(before), 1.5)


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

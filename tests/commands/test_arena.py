"""`rankfile arena`, and the same programs under `rankfile bot`."""

import html
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from games.arena import playing
from games.arena.program import Program
from games.arena.report import interval
from games.engine.record import read_record
from tests.solver.games import LOST_BY_THE_BOT
from tests.support.server import ROOT
from tests.support.waiting import until

# Keeps each frame in the file that it is given, and turns cards until it cannot.
LOGGER = """
import json, sys
for line in sys.stdin:
    print(line, end="", file=open(sys.argv[1], "a"))
    if (frame := json.loads(line))["status"] == "playing":
        print("s" if "s" in frame["legal"] else "resign", flush=True)
"""


def run(line, folder, *more):
    """A line as typed in a shell, with this environment active."""
    env = os.environ | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "DJANGO_SETTINGS_MODULE": "rankfile_site.settings",
        "RANKFILE_DATA_DIR": str(folder / "data"),
    }
    command = ["sh", "-c", f'exec {line} "$@"', "sh", *more]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, env=env, text=True, **pipes)


def output(*arguments):
    process = run(*arguments)
    out, errors = process.communicate(timeout=200)
    assert process.returncode == 0, errors
    return out, errors


def has_ended(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_page_leads_from_nothing_to_the_bots_table_as_printed(server, tmp_path):
    anyone = server.visitor()
    page = anyone.http.get(f"{server.url}/write-a-bot").text
    blocks = re.findall(r'<pre id="(\w+)"[^>]*><code>(.*?)</code>', page, re.DOTALL)
    printed = {name: html.unescape(text) for name, text in blocks}
    manual = (ROOT / "docs/bots.md").read_text().replace("http://127.0.0.1:8000", server.url)
    assert [text for text in printed.values() if text not in manual] == []
    (tmp_path / "mybot.py").write_text(printed["example"])

    out, _ = output(printed["arena"].replace("100", "6"), tmp_path)
    won = int(re.match(r"won (\d) of 6", out.splitlines()[-1])[1])
    assert re.search(rf"^program +{won} .* 0\nhouse bot +6 ", out, re.MULTILINE)
    lost = [read_record(path.read_bytes()) for path in (tmp_path / "lost").iterdir()]
    assert 0 < won < 6
    assert [record.result for record in lost] == ["resigned"] * (6 - won)

    _, said = output(printed["daily"], tmp_path)
    assert not (tmp_path / "data").exists()
    again = f"rankfile bot --url {server.url} {re.search('--token .*', said)[0]} --flat-out"
    out, _ = output(f"{again} --unlisted -- python3 mybot.py", tmp_path)
    assert out.startswith("My bot is playing")
    assert out.split("/")[-1].strip() not in anyone.http.get("/games").text

    today = anyone.get("/races/today")["race"]
    server.shell(
        "import time, time_machine; from games.services.races import lifecycle;"
        "time_machine.travel(time.time() + 86400).start(); lifecycle.settle_all()"
    )
    rows = anyone.get(f"/seasons/{today[:7]}", bots=True)["rows"]
    assert [row["player"]["name"] for row in rows] == ["My bot", "House bot"]
    assert anyone.get(f"/seasons/{today[:7]}")["rows"] == []
    assert "My bot" in anyone.http.get(f"{server.url}/seasons/{today[:7]}?bots=true").text


def test_a_program_gets_the_same_frames_from_the_arena_as_from_a_server(shared_server, tmp_path):
    on_server = f"rankfile bot --url {shared_server.url} --flat-out --deal 7 --games 2"
    for line, log in [("rankfile arena --first 7 --deals 1 --alone", "a"), (on_server, "b")]:
        output(f"{line} -- python3 -c", tmp_path, LOGGER, log)
    arena, served = (
        [json.loads(line) | {"game": "", "elapsed_ms": 0} for line in path.read_text().splitlines()]
        for path in (tmp_path / "a", tmp_path / "b")
    )
    assert (len(arena), arena[-1]["status"]) == (66, "resigned")
    assert served == arena * 2


def test_on_a_server_a_fault_resigns_and_a_persons_token_does_not_race(shared_server, tmp_path):
    bot = f"rankfile bot --url {shared_server.url} --flat-out"
    out, _ = output(f"{bot} -- echo hello", tmp_path)
    assert 'resigns: at frame 0, the program answered "hello"' in out
    assert "resigned with 0" in out
    ada = shared_server.player()
    refused = run(f"{bot} --race --token {ada.player['token']}", tmp_path)
    assert "That token is a person's" in refused.communicate()[1]
    assert ada.get("/games", player=ada.id)["games"] == []


def test_without_a_program_the_house_bot_plays(tmp_path):
    out, errors = output(f"rankfile arena --first {LOST_BY_THE_BOT} --deals 1", tmp_path)
    assert (out.splitlines()[-1][:10], errors) == ("won 0 of 1", "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("exit 3", "frame 0, the program exited with status 3"),
        ("read f; echo s; read f; kill -9 $$", "frame 1, the program died of signal 9"),
        ("wait", "gave no answer in 0.5 s"),
        ("printf s; wait", "gave no answer in 0.5 s"),
        ("read f; echo thinking; read f", 'answered "thinking", which is not an action'),
        ("read f; printf '\\377\\r\\n'; read f", "which is not an action"),
        ("read f; echo undo; read f", 'answered "undo", which that frame does not allow'),
        ("cat /dev/zero", "which is not an action"),
        ("yes 's\nundo'", "gave no answer"),
        ("while read f; do echo s; read f; echo undo; done", "going round in a loop"),
    ],
)
def test_a_faulty_program_loses_the_deal_and_leaves_no_process(script, why, tmp_path):
    pids = tmp_path / "pids"
    command = ["sh", "-c", f"sleep 600 >/dev/null & echo $$ $! >>{pids}; {script}"]
    outcome = playing.by_program(Program(command, 0.5), "1", ranked=False)
    assert why in outcome.fault
    assert outcome.record.result == "resigned"
    until(lambda: all(map(has_ended, pids.read_text().split())))


def test_a_program_may_exit_after_each_game_and_ranked_rules_refuse_an_undo():
    program = Program(["sh", "-c", "read f; echo s; read f; echo undo; read f; echo resign"], 10)
    faults = [
        playing.by_program(program, "1", ranked=it).fault for it in (False, True, False, False)
    ]
    program.close()
    assert [bool(fault) for fault in faults] == [False, True, False, False]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_arena_ends_its_programs(how, tmp_path):
    pids = tmp_path / "pids"
    arena = run("rankfile arena --jobs 1 -- sh -c", tmp_path, "sleep 600 & echo $$ $! >pids; wait")
    started = until(lambda: pids.exists() and pids.read_text().split())
    arena.send_signal(how)
    assert "Traceback" not in arena.communicate(timeout=30)[1]
    until(lambda: all(map(has_ended, started)))


def test_a_command_that_cannot_run_is_refused_in_one_line(tmp_path):
    arena = run("rankfile arena -- ./missing", tmp_path)
    (line,) = arena.communicate()[1].splitlines()
    assert (arena.returncode, 'Cannot run "./missing": No such file' in line) == (1, True)


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)

"""`rankfile arena`, and how a program is run."""

import re
import signal

import pytest

from games.arena import playing
from games.arena.report import interval
from games.engine.record import read_record
from games.runner import Program
from tests.commands.shell import has_ended, output, run
from tests.solver.games import LOST_BY_THE_BOT
from tests.support.server import ROOT
from tests.support.waiting import until

pytestmark = pytest.mark.processes


def test_the_manuals_bot_is_measured_beside_the_house_bot(tmp_path):
    manual = (ROOT / "docs/bots.md").read_text()
    (tmp_path / "mybot.py").write_text(re.search("```python\n(.*?)```", manual, re.DOTALL)[1])
    out, _ = output(re.search("rankfile arena .*", manual)[0].replace("100", "6"), tmp_path)
    won = int(re.match(r"won (\d) of 6", out.splitlines()[-1])[1])
    assert re.search(rf"^program +{won} .* 0\nhouse bot +6 ", out, re.MULTILINE)
    lost = [read_record(path.read_bytes()) for path in (tmp_path / "lost").iterdir()]
    assert 0 < won < 6
    assert [record.result for record in lost] == ["resigned"] * (6 - won)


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
        ("read f; echo thinking; read f", 'answered "thinking", which that frame does not allow'),
        ("read f; printf '\\377\\r\\n'; read f", "Print all but its actions to stderr"),
        ("read f; echo undo; read f", 'answered "undo", which that frame does not allow'),
        ("cat /dev/zero", "Print all but its actions to stderr"),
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

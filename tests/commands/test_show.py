"""`rankfile show` prints what a record holds, or one line on what is wrong with it."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.management.commands.show import Command
from tests.winning import DEAL, LINE

ROOT = Path(__file__).parents[2]
FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1.rfg"
SHOWN = """\
Player: Zoë "Ace" [x]; {y} \\
Date: 2026-12-25
Deal: 1
Events: 16
Time: 25:01:01.001

a: ## ## KD
b: ## 8C
c: ## ## TD
d: ## ## ## JH
e: ## ## ## 4D
f: ## ## ## 2D
g: ## ## ## 6H
h: ## ## ## TH 9S 8H
i: ## ## ## 8C 7D
j: ## ## ## 2S
Stock: 57
Waste: 3S 9C 7D 4S 8H TH
Foundations: -- -- -- -- 2H -- -- --

Result: resigned, with 2 of 104 cards home
"""


def show(path):
    out = io.StringIO()
    call_command(Command(), str(path), stdout=out)
    return out.getvalue()


def run(folder, data, **environment):
    """The real command, reading standard input, with every place it might write in `folder`."""
    places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "RANKFILE_DATA_DIR"), str(folder / "data"))
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", "show", "-"],
        input=data,
        capture_output=True,
        cwd=folder,
        env={"PATH": os.environ["PATH"], "PYTHONIOENCODING": "utf-8", **places, **environment},
    )


def test_show_prints_the_final_position_and_the_result():
    assert show(FORMAT_1) == SHOWN


def test_a_win_shows_empty_columns_and_eight_kings(tmp_path):
    (tmp_path / "won.rfg").write_text(f'[Deal "{DEAL}"]\n{" ".join(LINE)}', "utf-16")
    assert show(tmp_path / "won.rfg").endswith(
        "j: --\nStock: 0\nWaste: --\nFoundations: KC KC KD KD KH KH KS KS\n\n"
        "Result: won, with 104 of 104 cards home\n"
    )


@pytest.mark.parametrize("name", ["missing.rfg", "two\nlines.rfg", "."])
def test_a_file_that_cannot_be_read_is_named_in_one_line(tmp_path, name):
    with pytest.raises(CommandError, match=r"\ACannot read .+: .+\Z"):
        show(tmp_path / name)


def test_a_file_that_is_too_large_is_refused_not_cut_short(tmp_path):
    (tmp_path / "big.rfg").write_bytes(b'[Deal "1"]'.ljust(10**6))
    with pytest.raises(CommandError, match=r"big\.rfg: A record is at most 256 KiB"):
        show(tmp_path / "big.rfg")


def test_show_creates_no_files_and_prints_on_an_ascii_terminal(tmp_path):
    done = run(tmp_path, FORMAT_1.read_bytes(), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode() == SHOWN.replace("ë", "\\xeb")
    assert list(tmp_path.iterdir()) == []


def test_a_bad_record_gets_one_line_on_stderr_and_a_failing_exit(tmp_path):
    done = run(tmp_path, b'[Deal "1"]\ns ab')
    assert (done.returncode, done.stdout) == (1, b"")
    [line] = done.stderr.decode().splitlines()
    assert line.endswith('Line 2: Move 2, "ab", is illegal. The 7♦ needs a black 8.')

"""`rankfile solve`."""

import os
import pty
import subprocess
import sys
import termios
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.cards import CARDS, RANK
from games.engine.deals import deck_of
from games.engine.position import deal
from tests.solver.endgames import wins

ONE, TWO = (" ".join(deck_of(number)) for number in "12")
MANAGE = Path(__file__).parents[2] / "manage.py"


def solve(*arguments):
    out = StringIO()
    call_command("solve", "--seconds", "30", *map(str, arguments), stdout=out)
    return [line.split() for line in out.getvalue().splitlines()]


def assert_won(lines, *numbers):
    for (verdict, *moves), number in zip(lines, numbers, strict=True):
        assert verdict == "won"
        assert wins(deal(deck_of(number)), moves)


def test_a_deal_is_printed_with_its_winning_moves():
    assert_won(solve("--deal", "#ms005"), "5")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_decks_are_read_as_editors_save_them(tmp_path, encoding):
    (file := tmp_path / "decks.txt").write_bytes(f"{ONE} \r\n\r\n \r\n{TWO}".encode(encoding))
    assert_won(solve("--decks", file), "1", "2")


def test_a_deck_with_every_ace_out_of_reach_is_lost(tmp_path):
    cards = sorted(CARDS * 2, key=lambda card: (RANK[card] % 2 == 0, RANK[card]))
    # The low odd cards go face down under nines to kings, and the rest come highest last.
    (file := tmp_path / "decks.txt").write_text(
        " ".join(cards[:30] + cards[46:56] + cards[30:46] + cards[56:])
    )
    assert solve("--decks", file) == [["lost"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give either --deal N or --decks FILE"),
        (("--deal", "1", "--decks", "x"), "Give either --deal N or --decks FILE"),
        (("--deal", "0"), "is not a deal number"),
        (("--deal", ""), "is not a deal number"),
        (("--decks", "no\nsuch file"), "Cannot read .* No such file"),
        (("--decks", "."), "Cannot read .: Is a directory"),
        *((("--deal", "1", "--seconds", s), "--seconds takes") for s in ("0", "nan", "inf", "x")),
    ],
)
def test_bad_options_are_refused_in_one_line(arguments, message):
    with pytest.raises(CommandError, match=message) as refusal:
        solve(*arguments)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ONE}\n\n{TWO[:-3]}\n", "Line 3: A deck needs 104 cards"),
        (f"{ONE}\nZZ {TWO}", 'Line 2: "ZZ" .* is not a card'),
        ("\n\n", "holds no deck"),
        ("%PDF-1.7", "This is not plain text"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_solved(tmp_path, text, message):
    (file := tmp_path / "decks.txt").write_text(text)
    out = StringIO()
    with pytest.raises(CommandError, match=message):
        call_command("solve", "--decks", str(file), stdout=out)
    assert not out.getvalue()


def _run_on_two_decks(folder, stderr):
    return subprocess.run(
        [sys.executable, MANAGE, "solve", "--decks", "-", "--seconds", "30"],
        input=f"{ONE}\n{TWO}\n",
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        check=True,
        cwd=folder,
        env={"RANKFILE_DATA_DIR": str(folder / "data"), "HOME": str(folder)},
    )


def test_in_a_pipe_it_prints_only_verdicts_and_creates_no_file(tmp_path):
    done = _run_on_two_decks(tmp_path, subprocess.PIPE)
    assert_won(map(str.split, done.stdout.splitlines()), "1", "2")
    assert not done.stderr
    assert not list(tmp_path.iterdir())


def test_a_terminal_shows_a_progress_bar(tmp_path):
    screen, terminal = pty.openpty()
    try:
        termios.tcsetwinsize(terminal, (24, 80))
        _run_on_two_decks(tmp_path, terminal)
        os.set_blocking(screen, False)
        assert b"0/2" in os.read(screen, 4096)
    finally:
        os.close(screen)
        os.close(terminal)

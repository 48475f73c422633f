"""What the arena itself costs a move, with the example bot as its program."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import frontend
from benchmarks import servers

DEALS = 1000
EXAMPLE = Path(frontend.__file__).parent / "templates/bots/mybot.py.txt"

# Runs the bot, and then adds its CPU time to a file.
_TIMED = """
import runpy, sys, time
runpy.run_path(sys.argv[1])
with open(sys.argv[2], "a") as file:
    print(time.process_time(), file=file)
"""


async def own_cost() -> None:
    print(f"The example bot on {DEALS:,} deals (CPU of all the arena's processes, less the bot's)")
    with tempfile.NamedTemporaryFile("r") as times:
        arena = [Path(sys.executable).with_name("rankfile"), "arena", f"--deals={DEALS}", "--alone"]
        bot = [sys.executable, "-c", _TIMED, str(EXAMPLE), times.name]
        cpu, began = _children_seconds(), time.perf_counter()
        *_, row, result = subprocess.check_output(
            [*map(str, arena), "--", *bot], text=True
        ).splitlines()
        seconds = time.perf_counter() - began
        own = _children_seconds() - cpu - sum(map(float, times))
    moves = int(row.split()[-3])
    print(f"  {result}; {moves:,} moves in {seconds:.1f} s")
    servers.judge("the arena's own ms a move", own / moves * 1000, 0.3)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

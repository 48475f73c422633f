"""Commands as they are typed in a shell."""

import os
import subprocess
import sys
from pathlib import Path

import psutil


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

"""Programs that some tests need. Without one they skip, except in CI, where they fail."""

import os
import shutil
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def lacking(what, install):
    reason = f"needs {what}: {install}"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(what, install, *names, folders=()):
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return lacking(what, install)


def chromium():
    # The shell is the same engine without the windows, each of which costs seconds to open.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return program("Chromium", "install it (apt-get install chromium-headless-shell)", *names)


def firefox():
    return program("Firefox", "install it (apt-get install firefox-esr)", "firefox-esr", "firefox")


def redis():
    return program("Redis", "install it (apt-get install redis-server)", "redis-server")


def postgres_bin():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    hint = "install it (apt-get install postgresql)"
    return Path(program("PostgreSQL", hint, "initdb", folders=debian)).resolve().parent

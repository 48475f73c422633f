"""Python programs forked from a process that has already imported the libraries.

Importing them is most of what a server or a command costs to start. A fork reads its own settings,
imports the site and exits as usual, none of which a child of `multiprocessing` would do.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
from functools import cache
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.utils.functional import empty

from tests.support.waiting import until

# None may read Django's settings, start a thread or make an event loop.
_LIBRARIES = """
    autobahn.twisted.websocket bs4 cachetools channels.generic.websocket
    concurrent.futures.process daphne.http_protocol daphne.ws_protocol icu django.contrib.admin
    django.contrib.auth.hashers django.core.handlers.asgi
    django.core.management.commands.makemigrations django.core.management.commands.migrate
    django.db.backends.sqlite3.base django.template.defaulttags django.test django.views.generic
    environ filelock orjson platformdirs prometheus_client psycopg psycopg_pool pydantic.dataclasses
    pydantic.fields pydantic.json_schema pydantic.main pydantic.networks pydantic.type_adapter
    pydantic.types redis.asyncio regex segno twisted.internet.asyncioreactor
    twisted.internet.endpoints games.engine.record games.messages.requests
"""

_asking = threading.Lock()


class Fork:
    """`python -m MODULE ARGUMENTS`, with as much of `subprocess.Popen` as the tests use.

    `stdout` and `stderr` are paths to append to.
    """

    def __init__(self, arguments, *, env, cwd, stdout, stderr):
        self.returncode = None
        self.pid = _ask({"argv": arguments, "env": env, "cwd": cwd, "outputs": [stdout, stderr]})

    def poll(self):
        with _asking:
            if self.returncode is None:
                self.returncode = _exchange(self.pid)
        return self.returncode

    def wait(self, timeout):
        until(lambda: self.poll() is not None, timeout, pause=0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(question):
    with _asking:
        return _exchange(question)


def _exchange(question):
    parent = _parent()
    print(json.dumps(question, default=str), file=parent.stdin, flush=True)
    return json.loads(parent.stdout.readline())


@cache
def _parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-m", __name__]
    parent = subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes)
    atexit.register(parent.terminate)
    return parent


def _answer():
    """A number asks for that child's exit status, and a job for a child. Returns in the child."""
    for question in map(json.loads, sys.stdin):
        if isinstance(question, int):
            ended, status = os.waitpid(question, os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif (answer := os.fork()) == 0:
            return question
        print(json.dumps(answer), flush=True)
    sys.exit()


def _become(argv, env, cwd, outputs):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = argv
    runpy.run_module(argv[0], run_name="__main__", alter_sys=True)


def _import_libraries():
    # So that a library which reads the settings fails here.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    for name in _LIBRARIES.split():
        import_module(name)
    # This one reads only settings of its own, and the site leaves those at their defaults.
    settings.configure()
    import_module("ninja")
    settings._wrapped = empty
    gc.freeze()


if __name__ == "__main__":
    _import_libraries()
    _become(**_answer())

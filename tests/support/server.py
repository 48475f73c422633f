"""A real `rankfile serve` on loopback, which a test can stop, kill and start again."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from tests.support.client import Client
from tests.support.forks import Fork
from tests.support.waiting import PATIENCE, free_port, until

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]

# A zone where it is now about noon, so that no test meets midnight by accident.
MIDDAY_ZONE = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"


class Server:
    """Its processes are forks that run `module`. `command=MANAGE` starts new interpreters."""

    def __init__(
        self, data_dir, *, workers=1, host="127.0.0.1", command=None, module="manage", **settings
    ):
        self.data_dir, self.workers, self.host = Path(data_dir), workers, host
        self.command, self._module = command, module
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **{name: value for name, value in os.environ.items() if name != "DATABASE_URL"},
            "DJANGO_SETTINGS_MODULE": "rankfile_site.settings",
            "RANKFILE_DATA_DIR": str(data_dir),
            # Seeding fills the stock, and no server searches for more behind a test's back.
            "RANKFILE_DEAL_STOCK": "0",
            "RANKFILE_RATE_LIMITS": "off",
            # Tests play the stored winning line, as fast as they can.
            "RANKFILE_FAIR_PLAY": "off",
            "RANKFILE_STUDY_LOSSES": "off",
            "RANKFILE_TIME_ZONE": MIDDAY_ZONE,
            **settings,
        }
        self.process = None
        self._log = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115 - outlives the process

    @property
    def log(self):
        return _text(self._log)

    def start(self, *, wait=True):
        arguments = ["serve", f"--port={self.port}", f"--workers={self.workers}"]
        arguments += [f"--host={self.host}"]
        self.process = self._launch(arguments, tempfile.gettempdir(), self._log, self._log)
        if wait:
            until(self.healthy)
        return self

    def healthy(self):
        assert self.process.poll() is None, self.log
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=5)) as link:
            try:
                link.request("GET", "/healthz")
                return link.getresponse().status == 200
            except (OSError, HTTPException):
                return False

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(PATIENCE)
            finally:
                self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    def run(self, *arguments):
        """Another `rankfile` command on the same data."""
        return self._run([*map(str, arguments)])

    def shell(self, code):
        """Run Python with Django set up on this server's database, and give what it prints."""
        done = self.run("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def seed(self):
        done = self._run([], module="tests.support.seed")
        assert done.returncode == 0, done.stderr
        return self

    def visitor(self):
        return Client(self.url)

    def player(self, name="Ada", **fields):
        return Client(self.url, self.visitor().post("/players", {"name": name, **fields}))

    def _run(self, arguments, module=None):
        with tempfile.NamedTemporaryFile("a+") as out, tempfile.NamedTemporaryFile("a+") as err:
            process = self._launch(arguments, ROOT, out, err, module)
            try:
                status = process.wait(300)
            finally:
                process.kill()
            return subprocess.CompletedProcess(arguments, status, _text(out), _text(err))

    def _launch(self, arguments, cwd, out, err, module=None):
        options = {"env": self.env, "cwd": cwd}
        if self.command and not module:
            return subprocess.Popen([*self.command, *arguments], stdout=out, stderr=err, **options)
        return Fork(
            [module or self._module, *arguments], stdout=out.name, stderr=err.name, **options
        )


def _text(file):
    return Path(file.name).read_text()

"""A private Redis and PostgreSQL on loopback, which a test or a benchmark can stop and start."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path
from typing import Any, Self

import psycopg


class _Service:
    """Started by `with`, which also removes its folder. It keeps its port across restarts."""

    STOP: signal.Signals

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix=f"rankfile-{type(self).__name__.lower()}-"))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.process: subprocess.Popen[bytes] | None = None
        self._as_user: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root, and Redis has no need to.
            shutil.chown(self.folder, "nobody")
            self._as_user |= {"user": "nobody", "group": 65534, "extra_groups": []}

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> Self:
        """Returns once it answers. Does nothing if it is running."""
        if self.process:
            return self
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self._command(), stdout=output, stderr=output, **self._as_user
            )
        deadline = time.monotonic() + 60
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.02)
        return self

    def stop(self, how: signal.Signals | None = None) -> None:
        if process := self.process:
            self.process = None
            process.send_signal(how or self.STOP)
            process.wait(60)

    def restart(self) -> Self:
        self.stop()
        return self.start()

    def _command(self) -> list[str]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class Redis(_Service):
    STOP = signal.SIGKILL

    def __init__(self, program: str = "redis-server") -> None:
        super().__init__()
        self._program = program
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _command(self) -> list[str]:
        return [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as link:
                link.sendall(b"PING\r\n")
                return link.recv(16) == b"+PONG\r\n"
        except OSError:
            return False


class Postgres(_Service):
    """`stop()` is an orderly shutdown, and `stop(signal.SIGQUIT)` a crash."""

    STOP = signal.SIGINT

    def __init__(self, programs: Path | None = None, *, fsync: bool = True) -> None:
        """`programs` is the folder that holds `initdb`, by default the one that is installed."""
        self.programs = programs or _installed_postgres()
        super().__init__()
        self._fsync = fsync
        self._names = (f"rankfile_{number}" for number in count(1))

    def url(self, name: str) -> str:
        return f"postgres://rankfile@127.0.0.1:{self.port}/{name}"

    def database(self, copy_of: str = "") -> str:
        """The URL of a new database: empty, or a copy of one that nobody is connected to."""
        name, template = next(self._names), copy_of.rpartition("/")[2] or "template0"
        with psycopg.connect(self.url("postgres"), autocommit=True) as link:
            link.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _command(self) -> list[str]:
        data = self.folder / "data"
        if not data.exists():
            options = ["--username=rankfile", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
            subprocess.run(
                [self.programs / "initdb", *options, "--no-sync", data],
                check=True,
                stdout=subprocess.DEVNULL,
                **self._as_user,
            )
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [
            str(self.programs / "postgres"),
            "-D",
            str(data),
            *address,
            f"--fsync={self._fsync}",
        ]

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url("postgres"), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(_Service):
    """In transaction mode, in front of one `Postgres`. It hands out its connections in turn."""

    STOP = signal.SIGKILL

    def __init__(self, program: str, postgres: Postgres) -> None:
        super().__init__()
        self._program = program
        (self.folder / "users").write_text('"rankfile" ""')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\nserver_round_robin = 1"
        )

    def _command(self) -> list[str]:
        return [self._program, "pgbouncer.ini"]

    def _answers(self) -> bool:
        with socket.socket() as link:
            return link.connect_ex(("127.0.0.1", self.port)) == 0


def _installed_postgres() -> Path:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    for initdb in filter(None, [shutil.which("initdb"), *debian]):
        return Path(initdb).resolve().parent
    raise RuntimeError("PostgreSQL is not installed (apt-get install postgresql).")

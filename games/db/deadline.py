"""A PostgreSQL connection that gives up on a server which does not answer.

A frozen server or a stuck proxy still acknowledges packets, so no timeout of TCP's ends the wait.
"""

import contextlib
from datetime import datetime
from typing import Any, Self

import psycopg
from psycopg.errors import _WaitTimeout

from games.db import pool

# Behind PgBouncer the id is not a process's, and this finds nothing.
_IDENTIFY = (
    "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid() AND pid = %s"
)
_END = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = %s AND backend_start = %s"
)

# PostgreSQL may never hear that we left these processes, and they would keep their locks.
_abandoned: set[tuple[int, datetime]] = set()


class Connection(psycopg.Connection[Any]):
    _process: tuple[int, datetime] | None = None

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        link = super().connect(*args, **kwargs)
        if pool.answer_within:
            link._process = link.execute(_IDENTIFY, [link.info.backend_pid]).fetchone()
            for process in list(_abandoned):
                # A site's role may always end its own processes, unless that has been revoked.
                with contextlib.suppress(psycopg.errors.InsufficientPrivilege):
                    link.execute(_END, process)
                _abandoned.discard(process)
        return link

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """Every query, commit and rollback waits here."""
        try:
            return super().wait(gen, interval, timeout or pool.answer_within)
        except _WaitTimeout:
            if timeout:
                raise
        # If the server is only slow, the query would go on holding one of its processes.
        with contextlib.suppress(psycopg.Error):
            self.cancel_safe(timeout=0.5)
        self.close()
        if self._process:
            _abandoned.add(self._process)
        silence = psycopg.OperationalError(f"PostgreSQL gave no answer in {pool.answer_within:g} s")
        if owner := getattr(self, "_pool", None):
            pool.start_afresh(owner, silence)
        raise silence

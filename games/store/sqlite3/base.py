"""Django's SQLite backend, with a queue for this process's transactions that lets moves go first.

SQLite keeps no queue: whoever finds it locked sleeps, for longer each time, and can be overtaken
again and again. Its lock is still the one that counts, and this only sets the order.
"""

import threading
from typing import Any

from django.db.backends.sqlite3 import base

# Past this, another program probably has the file locked, and SQLite does the waiting.
PATIENCE_SECONDS = 1.0

_turn = threading.Lock()
# Taken before the turn, so that at most one other transaction stands in front of a move.
_next = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    goes_first = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held: list[threading.Lock] = []

    def _start_transaction_under_autocommit(self) -> None:
        for lock in [_turn] if self.goes_first else [_next, _turn]:
            if lock.acquire(timeout=PATIENCE_SECONDS):
                self._held.append(lock)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._make_way()
            raise

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Django calls this once a transaction has ended, unless it has closed the connection."""
        if autocommit:
            self._make_way()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._make_way()

    def _make_way(self) -> None:
        while self._held:
            self._held.pop().release()

"""What cannot change is worked out once, however many ask for it at the same moment.

A request that would have to wait for it is put off instead, so that it holds no thread meanwhile.
"""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from games.db.connections import guarded, waiting
from games.engine.errors import Overloaded

T = TypeVar("T")

KEPT_BYTES = 24 * 1024 * 1024
_MOST_WAITING = 64

# Set by a server that will run the request again once the work is done.
may_put_off = ContextVar("may_put_off", default=False)

_kept = LRUCache[Hashable, tuple[Any, int]](KEPT_BYTES, getsizeof=lambda entry: entry[1])
_running: dict[Hashable, Future[Any]] = {}
_lock = threading.Lock()
# Two, so that a long wait for the solver holds up nothing that needs only the database.
_threads = ThreadPoolExecutor(2, thread_name_prefix="once")


class NotYet(Overloaded):
    def __init__(self, work: Future[Any]) -> None:
        super().__init__()
        self.work = work


def shared(key: Hashable, work: Callable[[], T], size: Callable[[T], int]) -> T:
    """`key` names all that the answer depends on, and `size` says about how many bytes it takes."""

    def run() -> T:
        try:
            answer = guarded(work)
            with _lock:
                _kept[key] = answer, min(size(answer) + 500, KEPT_BYTES)
            return answer
        finally:
            with _lock:
                del _running[key]

    with _lock:
        if key in _kept:
            return cast(T, _kept[key][0])
        if key not in _running:
            if len(_running) >= _MOST_WAITING:
                raise Overloaded
            _running[key] = _threads.submit(run)
        running: Future[T] = _running[key]
    if may_put_off.get():
        raise NotYet(running)
    return waiting(running.result)

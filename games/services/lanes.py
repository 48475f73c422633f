"""Worker processes at low priority, so that no search holds up a move.

Workers import this module, so it must not import Django.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, TypeVarTuple

from games.engine.errors import RateLimited, Unavailable

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Lane:
    """One process with a bounded queue, started on first use and again after a crash."""

    def __init__(self, capacity: int, niceness: int) -> None:
        self._niceness = niceness
        self._places = threading.BoundedSemaphore(capacity)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[[*Args], T], *args: *Args) -> Future[T]:
        if not self._places.acquire(blocking=False):
            raise RateLimited("The solver is busy. Try again in a few seconds.", 5)
        try:
            future = self._start(work, *args)
        except BaseException:
            self._places.release()
            raise
        future.add_done_callback(lambda _: self._places.release())
        return future

    def close(self) -> None:
        """Returns once whatever waited on its work has been told how that ended."""
        if self._pool:
            self._pool.shutdown()

    def _start(self, work: Callable[..., T], *args: Any) -> Future[T]:
        with self._lock:
            if self._pool:
                try:
                    return self._pool.submit(work, *args)
                except BrokenProcessPool:
                    self._pool.shutdown(wait=False)
            # A fork would copy the server's threads' locks and its open connections.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._niceness,))
            return self._pool.submit(work, *args)


# Three lanes, so that a hint never waits for a deal, nor a deal for a review. Someone is
# waiting on the first two, so a busy machine must not starve them.
MOVES = Lane(capacity=64, niceness=2)
DEALS = Lane(capacity=8, niceness=2)
BACKGROUND = Lane(capacity=8, niceness=10)


def result(future: Future[T]) -> T:
    try:
        return future.result(timeout=60)
    except (BrokenProcessPool, TimeoutError):
        raise Unavailable("The solver stopped before it had an answer. Try again.") from None


def stop() -> None:
    """End the searches under way; nothing depends on their finishing."""
    for process in multiprocessing.active_children():
        process.kill()
    for lane in (MOVES, DEALS, BACKGROUND):
        lane.close()


def exit_with_parent(leave: Callable[[], object]) -> None:
    """Call `leave` if the process that started this one dies, as after `kill -9`."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave()

    threading.Thread(target=watch, name="parent", daemon=True).start()


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent(lambda: os._exit(0))

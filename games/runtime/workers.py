"""Worker processes at low priority, so that no search holds up a move."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, TypeVarTuple

from games.db.connections import waiting
from games.engine.errors import RateLimited, Unavailable
from games.runtime.children import prepare_worker

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Worker:
    """One process with a bounded queue, started on first use and again after a crash."""

    def __init__(self, capacity: int, niceness: int) -> None:
        self._niceness = niceness
        self._places = threading.BoundedSemaphore(capacity)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        return wait(self.submit(work, *args))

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
                except RuntimeError:
                    raise Unavailable("The server is stopping. Try again.") from None
            # A fork would copy the server's threads' locks and its open connections.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, prepare_worker, (self._niceness,))
            return self._pool.submit(work, *args)


# Apart, so that a hint never waits for a deal, nor a deal or a verdict for a review. Someone is
# waiting on the first two, so a busy machine must not starve them.
MOVES = Worker(capacity=64, niceness=2)
DEALS = Worker(capacity=8, niceness=2)
BACKGROUND = Worker(capacity=8, niceness=10)
# Their queues are `Runner`s', which hand them one slice of work at a time.
COACH = Worker(capacity=2, niceness=10)
REFEREE = Worker(capacity=2, niceness=5)


def wait(future: Future[T]) -> T:
    """A worker's answer, for a thread that may have been querying."""
    try:
        return waiting(future.result, 60)
    except (BrokenProcessPool, TimeoutError):
        raise Unavailable("The solver stopped before it had an answer. Try again.") from None


def stop() -> None:
    """End the searches under way; nothing depends on their finishing."""
    for process in multiprocessing.active_children():
        process.kill()
    for worker in (MOVES, DEALS, BACKGROUND, COACH, REFEREE):
        worker.close()

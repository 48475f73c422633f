"""Worker processes at low priority, so that no search holds up a move."""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.context import BaseContext
from typing import Any, TypeVar, TypeVarTuple

from games.db.connections import waiting
from games.engine.errors import RateLimited, Unavailable
from games.runtime.children import compile_solver, prepare_worker
from games.solver import cache

logger = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_STOPPING = "The server is stopping. Try again."
_compiling = threading.Lock()
_stopping = threading.Event()


class Worker:
    """One process with a bounded queue, started on first use and again after a crash."""

    def __init__(self, capacity: int, niceness: int) -> None:
        self._niceness = niceness
        self._places = threading.BoundedSemaphore(capacity)
        # Starting the process takes a second, or on a first start far longer, so no caller does it.
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="worker")
        self._pool: ProcessPoolExecutor | None = None

    def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        return wait(self.submit(work, *args))

    def submit(self, work: Callable[[*Args], T], *args: *Args) -> Future[T]:
        if not self._places.acquire(blocking=False):
            raise RateLimited("The solver is busy. Try again in a few seconds.", 5)
        try:
            future = self._queue.submit(self._hand_over, work, *args)
        except RuntimeError:
            self._places.release()
            raise Unavailable(_STOPPING) from None
        future.add_done_callback(lambda _: self._places.release())
        return future

    def close(self) -> None:
        """Returns once whatever waited on its work has been told how that ended."""
        self._queue.shutdown()
        if self._pool:
            self._pool.shutdown()

    def _hand_over(self, work: Callable[..., T], *args: Any) -> T:
        try:
            future = self._started().submit(work, *args)
        except BrokenProcessPool:
            self._started().shutdown(wait=False)
            self._pool = None
            future = self._started().submit(work, *args)
        except RuntimeError:
            raise Unavailable(_STOPPING) from None
        # Its process may have been starting as the others were ended.
        if _stopping.is_set():
            _kill_children()
        return future.result()

    def _started(self) -> ProcessPoolExecutor:
        if not self._pool:
            self._pool = ProcessPoolExecutor(1, _context(), prepare_worker, (self._niceness,))
        return self._pool


def compile_if_needed() -> None:
    """In a process of its own, since compiling takes memory that it never gives back."""
    with _compiling:
        if _stopping.is_set():
            raise Unavailable(_STOPPING)
        if cache.is_filled():
            return
        logger.info("Compiling the solver into %s. New deals and hints wait for it", cache.folder())
        started = time.monotonic()
        compiler = multiprocessing.get_context("spawn").Process(target=compile_solver)
        compiler.start()
        compiler.join()
        if compiler.exitcode:
            raise Unavailable("The solver could not be compiled. The server's log says why.")
        logger.info("Compiled the solver in %.0f s", time.monotonic() - started)


def _context() -> BaseContext:
    """Workers are forks of one process that has loaded the solver, so they share its memory."""
    compile_if_needed()
    # NumPy would start a thread for each core, which no worker uses, and they spin at first.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["games.solver.loading", "games.referee.holders"])
    return context


def _kill_children() -> None:
    for process in multiprocessing.active_children():
        process.kill()


# Apart, so that a hint never waits for a deal, nor a deal or a verdict for a review. Someone is
# waiting on the first two, so a busy machine must not starve them.
MOVES = Worker(capacity=64, niceness=2)
DEALS = Worker(capacity=8, niceness=2)
BACKGROUND = Worker(capacity=8, niceness=10)
# Their queues are `Runner`s', which hand them one slice of work at a time.
COACH = Worker(capacity=2, niceness=10)
REFEREE = Worker(capacity=2, niceness=5)
# Digests of games, a few at a time, and pictures.
REPORTS = Worker(capacity=8, niceness=5)


def wait(future: Future[T]) -> T:
    """A worker's answer, for a thread that may have been querying."""
    try:
        return waiting(future.result, 60)
    except (BrokenProcessPool, TimeoutError):
        raise Unavailable("The solver stopped before it had an answer. Try again.") from None


def stop() -> None:
    """End the searches under way; nothing depends on their finishing."""
    _stopping.set()
    _kill_children()
    for worker in (MOVES, DEALS, BACKGROUND, COACH, REFEREE, REPORTS):
        worker.close()

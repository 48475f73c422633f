"""What a child process does for itself. Workers import this module, so it imports no Django."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from importlib import import_module


def exit_with_parent(leave: Callable[[], object]) -> None:
    """Call `leave` if the process that started this one dies, as after `kill -9`."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave()

    threading.Thread(target=watch, name="parent", daemon=True).start()


def prepare_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent(lambda: os._exit(0))


def compile_solver() -> None:
    prepare_worker(niceness=2)
    import_module("games.solver.loading")

"""Several workers on one listening socket, each replaced if it dies."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django
from prometheus_client.multiprocess import mark_process_dead

from games.runtime.children import exit_with_parent

logger = logging.getLogger(__name__)


def supervise(listener: socket.socket, count: int) -> None:
    stops: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: stops.append(received))

    with tempfile.TemporaryDirectory(prefix="rankfile-metrics-") as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        workers = [_start(listener) for _ in range(count)]
        while not stops:
            wait([worker.sentinel for worker in workers], timeout=0.2)
            for index, worker in enumerate(workers):
                if not worker.is_alive() and not stops:
                    logger.error(
                        "Worker %s ended with %s; replacing it", worker.pid, worker.exitcode
                    )
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                    # A worker that cannot start must not make this loop spin.
                    time.sleep(0.2)
                    workers[index] = _start(listener)

        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(15)
            worker.kill()


def _start(listener: socket.socket) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=[listener])
    worker.start()
    return worker


def _work(listener: socket.socket) -> None:
    exit_with_parent(lambda: os.kill(os.getpid(), signal.SIGTERM))
    django.setup()
    from rankfile_site.server.worker import serve

    serve(listener)

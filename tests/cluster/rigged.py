"""`rankfile` with short deadlines, and a clock and a writer that a test can upset from outside.

`AHEAD` is how many seconds the clock is wrong by from the start, and `LONGEST_QUEUE` how many
reads may wait.
"""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

import time_machine

from tests.support.waiting import until

OPTIONS = {"module": "tests.cluster.rigged", "PYTHONPATH": str(Path(__file__).parents[2])}


def upset(server, **order):
    """`shift=seconds` or `hold=seconds` for the clock; `writer=` "stuck", "freed" or "dead"."""
    path = server.data_dir / f"order-{server.process.pid}"
    path.write_text(json.dumps(order))
    server.process.send_signal(signal.SIGUSR1)
    until(lambda: not path.exists())


def _main():
    import django

    django.setup()
    from games import clock
    from games.db import pool
    from games.store.games import writer
    from rankfile_site import cli, handler

    handler._LONGEST_QUEUE = int(os.environ.get("LONGEST_QUEUE", handler._LONGEST_QUEUE))
    traveller = time_machine.travel(time.time() + float(os.environ.get("AHEAD", 0))).start()
    free, commit = threading.Event(), writer.commit

    def obey(*_):
        path = Path(os.environ["RANKFILE_DATA_DIR"], f"order-{os.getpid()}")
        match json.loads(path.read_text()):
            case {"shift": seconds}:
                traveller.shift(seconds)
            case {"hold": seconds}:
                clock.HOLD_SECONDS = seconds
            case {"writer": "stuck"}:
                writer.STUCK_SECONDS = 0.2
                writer.commit = lambda appends: free.wait() and commit(appends)
            case {"writer": "freed"}:
                free.set()
            case {"writer": "dead"}:
                writer.STUCK_SECONDS = 600
                writer.commit = lambda appends: sys.exit()
        path.unlink()

    signal.signal(signal.SIGUSR1, obey)
    pool.SERVING_SECONDS = float(os.environ.get("ANSWER_SECONDS", pool.SERVING_SECONDS))
    if "STOP_SECONDS" in os.environ:
        from rankfile_site.server import worker

        worker.STOP_SECONDS = float(os.environ["STOP_SECONDS"])
    cli.main()


if __name__ == "__main__":
    _main()

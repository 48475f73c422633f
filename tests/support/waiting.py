"""Waiting on a condition rather than for a time."""

import os
import socket
import time

# Only a guard against hanging: no test may fail because the machine is slow or busy.
PATIENCE = float(os.environ.get("TEST_PATIENCE", 300))


def until(condition, seconds=PATIENCE, pause=0.05):
    """The first true value of the condition."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(pause)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]

"""The fitted model of the win chance, which `benchmarks/fit_chance.py` makes."""

import json
import threading
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from games.solver.core.trials import Bench, new_bench

_threads = threading.local()


@cache
def fitted() -> Any:
    return json.loads(files("games.solver").joinpath("chance.json").read_text())


def bench() -> Bench:
    """The model, with working space that belongs to this thread."""
    if not hasattr(_threads, "bench"):
        _threads.bench = new_bench(np.array(fitted()["weights"]))
    found: Bench = _threads.bench
    return found

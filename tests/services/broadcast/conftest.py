import pytest

from games.runtime import workers


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    for worker in (workers.MOVES, workers.REPORTS):
        monkeypatch.setattr(worker, "run", lambda work, *args: work(*args))

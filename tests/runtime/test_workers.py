import os
import time

import pytest

from games.engine.errors import RateLimited, Unavailable
from games.runtime import workers

pytestmark = pytest.mark.processes


def test_a_full_worker_refuses_work_until_it_has_room():
    worker = workers.Worker(capacity=2, niceness=10)
    taken = [worker.submit(time.sleep, 0.5) for _ in range(2)]
    with pytest.raises(RateLimited):
        worker.submit(os.getpid)
    for future in taken:
        workers.wait(future)
    assert workers.wait(worker.submit(os.getpid)) != os.getpid()


def test_a_crashed_process_is_replaced_by_another_at_low_priority():
    worker = workers.Worker(capacity=2, niceness=10)
    with pytest.raises(Unavailable):
        workers.wait(worker.submit(os._exit, 1))
    assert workers.wait(worker.submit(os.nice, 0)) == min(19, os.nice(0) + 10)


def test_work_that_comes_as_the_server_stops_is_refused():
    worker = workers.Worker(capacity=1, niceness=0)
    assert worker.run(abs, -1) == 1
    worker.close()
    with pytest.raises(Unavailable):
        worker.run(abs, -1)

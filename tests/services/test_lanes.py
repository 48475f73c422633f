import os
import time

import pytest

from games.engine.errors import RateLimited, Unavailable
from games.services import lanes


def test_a_full_lane_refuses_work_until_it_has_room():
    lane = lanes.Lane(capacity=2, niceness=10)
    taken = [lane.submit(time.sleep, 0.5) for _ in range(2)]
    with pytest.raises(RateLimited):
        lane.submit(os.getpid)
    for future in taken:
        lanes.result(future)
    assert lanes.result(lane.submit(os.getpid)) != os.getpid()


def test_a_crashed_process_is_replaced_by_another_at_low_priority():
    lane = lanes.Lane(capacity=2, niceness=10)
    with pytest.raises(Unavailable):
        lanes.result(lane.submit(os._exit, 1))
    assert lanes.result(lane.submit(os.nice, 0)) == min(19, os.nice(0) + 10)

"""Work that is shared, and the gate that sockets pass."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest

from games.engine.errors import Conflict
from games.live.gate import Gate
from games.runtime import once

pytestmark = pytest.mark.django_db


def test_those_who_ask_together_share_one_computation_and_need_no_thread_to_wait():
    key, runs, go = object(), [], threading.Event()

    def work():
        go.wait()
        runs.append(1)
        return b"answer"

    def put_off():
        once.may_put_off.set(True)
        with pytest.raises(once.NotYet) as later:
            once.shared(key, work, len)
        return later.value.work

    waiting = {copy_context().run(put_off) for _ in range(20)}
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(lambda _: once.shared(key, work, len), range(8))
        go.set()
        assert set(answers) == {b"answer"}
    assert (len(waiting), runs) == (1, [1])


def test_a_failure_is_not_kept():
    def refuse():
        raise Conflict("Not now.")

    with pytest.raises(Conflict):
        once.shared(key := object(), refuse, len)
    assert once.shared(key, lambda: "later", len) == "later"


def test_what_is_kept_is_bounded_and_the_least_used_goes_first():
    made = []

    def ask(name):
        once.shared((__name__, name), lambda: made.append(name), lambda _: once.KEPT_BYTES // 3)

    for name in "abacab":
        ask(name)
    assert made == ["a", "b", "c", "b"]


def test_tables_pass_the_gate_first_and_those_who_give_up_leave_their_place():
    gate, order = Gate(1), []

    async def visit(name, first):
        async with gate.passed(first=first):
            order.append(name)
            await asyncio.sleep(0)

    async def crowd():
        async with gate.passed(first=False):
            names = ("watcher", "gone", "table")
            tasks = [asyncio.create_task(visit(name, name != "watcher")) for name in names]
            await asyncio.sleep(0)
            tasks[1].cancel()
        await asyncio.wait(tasks)
        await visit("later", False)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, crowd()).result()
    assert order == ["table", "watcher", "later"]

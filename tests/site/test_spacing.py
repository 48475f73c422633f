"""Among a throng of moves, requests begin apart, and none waits for long."""

import asyncio
from types import SimpleNamespace

import pytest

from rankfile_site import handler


def test_a_burst_is_spread_out_up_to_the_longest_wait(monkeypatch):
    spacing, waits, clock = handler.Spacing(), [], SimpleNamespace(monotonic=lambda: 100)

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(handler, "time", clock)
    monkeypatch.setattr(handler, "asyncio", SimpleNamespace(sleep=sleep))
    for _ in range(50):
        asyncio.run(spacing.wait())
    assert waits[:3] == pytest.approx([0, spacing.APART, 2 * spacing.APART])
    assert max(waits) == pytest.approx(spacing.LONGEST_WAIT)

    clock.monotonic = lambda: 101
    asyncio.run(spacing.wait())
    assert waits[-1] == 0

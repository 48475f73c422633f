"""On SQLite, a process's transactions queue, and moves go to the front."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from games.models import GameEvent
from games.store.sqlite3 import base

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows"),
]


def test_a_move_is_not_overtaken_by_a_crowd_of_other_writers(monkeypatch):
    monkeypatch.setattr(base, "PATIENCE_SECONDS", 60)
    order = []

    def write(name):
        connection.goes_first = name == "move"
        with transaction.atomic():
            order.append(name)
        connection.close()

    with ThreadPoolExecutor(13) as threads, transaction.atomic():
        threads.submit(write, "move")
        # By now SQLite would have the move sleep far longer between tries than those that follow.
        time.sleep(0.35)
        threads.map(write, ["page"] * 12)
        time.sleep(0.02)
    assert len(order) == 13
    assert "move" in order[:2]


def break_a_key_that_is_checked_at_commit():
    GameEvent.objects.create(game_id="none", seq=0, payload={}, at="2027-01-04 12:00Z")


@pytest.mark.parametrize(
    "ending",
    [
        lambda: None,
        lambda: transaction.set_rollback(True),
        lambda: connection.close(),
        break_a_key_that_is_checked_at_commit,
    ],
    ids=["commit", "rollback", "close", "failed commit"],
)
def test_however_a_transaction_ends_it_makes_way(ending):
    with suppress(IntegrityError), transaction.atomic():
        assert base._turn.locked()
        ending()
    assert (base._turn.locked(), base._next.locked()) == (False, False)

"""On SQLite, a process's transactions queue, and moves go to the front."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from games.db.sqlite3 import base
from games.models import GameEvent
from tests.support.waiting import until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows"),
]


def test_a_move_goes_next_and_the_rest_in_the_order_that_they_came(monkeypatch):
    monkeypatch.setattr(base, "PATIENCE_SECONDS", 60)
    order = []

    def write(name):
        connection.goes_first = name == "move"
        with transaction.atomic():
            order.append(name)
        connection.close()

    names = ["first", "second", "third", "move"]
    with ThreadPoolExecutor(len(names)) as threads, transaction.atomic():
        for ahead, name in enumerate(names, 1):
            threads.submit(write, name)
            until(lambda ahead=ahead: len(base._queue) > ahead)
    assert order == ["move", "first", "second", "third"]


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
        assert len(base._queue) == 1
        ending()
    assert base._queue == []

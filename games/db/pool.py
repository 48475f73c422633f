"""PostgreSQL's connection pool: patient while the database is busy, brisk while it is down."""

from typing import Any

from django.db.backends.signals import connection_created
from django.dispatch import receiver

_WAIT_WHILE_UP, _WAIT_WHILE_DOWN = 5.0, 0.25

SERVING_SECONDS = 10.0

# How long a query or a commit may go unanswered. A command waits for as long as it takes.
answer_within: float | None = None

_refusal: Exception | None = None


def options(connection_class: type) -> dict[str, Any]:
    return {
        "connection_class": connection_class,
        "min_size": 2,
        "max_size": 16,
        "timeout": _WAIT_WHILE_UP,
        # Starting afresh each second keeps the pool's back-off from outlasting an outage.
        "reconnect_timeout": 1,
        "reconnect_failed": _unreachable,
    }


def set_deadline() -> None:
    global answer_within
    answer_within = SERVING_SECONDS


def start_afresh(pool: Any, silence: Exception) -> None:
    """One connection has gone silent, and each of the others would take as long to find out."""
    global _refusal
    _refusal, pool.timeout = silence, _WAIT_WHILE_DOWN
    pool.drain()


def refusal() -> Exception | None:
    """Why no connection can be made, if none can. The pool itself says only that it waited."""
    return _refusal


def _unreachable(pool: Any) -> None:
    global _refusal
    import psycopg

    try:
        psycopg.connect(**pool.kwargs).close()
    except psycopg.Error as error:
        _refusal, pool.timeout = error, _WAIT_WHILE_DOWN
    pool.check()


@receiver(connection_created)
def _reached(connection: Any, **_: Any) -> None:
    global _refusal
    if _refusal and connection.vendor == "postgresql" and connection.pool:
        _refusal, connection.pool.timeout = None, _WAIT_WHILE_UP

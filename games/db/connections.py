"""Database connections outside a request: the threads that query, and recovery from a fault."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import DatabaseError, DataError, IntegrityError, InterfaceError, connection

from games.db import pool
from games.engine.errors import Malformed, Refusal, Unavailable

T = TypeVar("T")
Args = TypeVarTuple("Args")

logger = logging.getLogger(__name__)

FAULTS = (DatabaseError, InterfaceError)

THREADS = ThreadPoolExecutor(4, thread_name_prefix="query")

_reported_at = -60.0


async def in_thread(work: Callable[[*Args], T], *args: *Args) -> T:
    """Run queries off the event loop. A database fault comes back as `Unavailable`."""
    return await asyncio.get_running_loop().run_in_executor(THREADS, lambda: guarded(work, *args))


def guarded(work: Callable[[*Args], T], *args: *Args) -> T:
    try:
        return work(*args)
    except FAULTS as fault:
        raise recover(fault) from fault
    finally:
        release()


def waiting(wait: Callable[[*Args], T], *args: *Args) -> T:
    """Block on another thread or process, without keeping a connection from the pool meanwhile."""
    release()
    return wait(*args)


def release() -> None:
    """Give this thread's pooled connection back."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def recover(fault: Exception) -> Refusal:
    """Drop the connections that a fault may have broken, and give the refusal for it."""
    global _reported_at
    if isinstance(fault, DataError):
        # The database is well, and sending the same again would not help.
        return Malformed("That holds a NUL character or a number out of range. Correct it.")
    if time.monotonic() - _reported_at > 5:
        _reported_at = time.monotonic()
        logger.error("The database failed: %s", cause(fault))
    if not isinstance(fault, IntegrityError) and not connection.in_atomic_block:
        with contextlib.suppress(*FAULTS):
            connection.close()
        if others := getattr(connection, "pool", None):
            others.check()
    return Unavailable()


def cause(fault: Exception) -> str:
    # Later lines of the message can repeat the values of a row.
    return str(pool.refusal() or fault).partition("\n")[0]

"""Bringing the database's tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_ADVISORY_LOCK = int.from_bytes(b"rankfile")


def migrate_once() -> None:
    """Servers that start together take turns, and all but the first find nothing to do."""
    with _turn():
        if _pending():
            call_command("migrate", verbosity=0, interactive=False)
    connections.close_all()


def require_current() -> None:
    if _pending():
        raise CommandError(
            "This database is empty or from an older release. Check RANKFILE_DATA_DIR and "
            "DATABASE_URL, or run `rankfile migrate`."
        )


def _pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _turn() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])

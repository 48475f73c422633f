"""Bringing the database's tables up to date."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"rankfile")


def migrate_once(alias: str = DEFAULT_DB_ALIAS) -> None:
    """Servers that start together take turns, and all but the first find nothing to do."""
    connection = connections[alias]
    with _turn(connection):
        if count := _pending(connection):
            call_command("migrate", database=alias, verbosity=0, interactive=False)
            if alias == DEFAULT_DB_ALIAS:
                logger.info("Applied %d migrations", count)
    connection.close()
    if connection.vendor == "postgresql":
        # A supervisor never queries again, and should hold no connection.
        connection.close_pool()  # type: ignore[attr-defined]


def require_current() -> None:
    if _pending(connections[DEFAULT_DB_ALIAS]):
        raise CommandError(
            "This database is empty or from an older release. Check RANKFILE_DATA_DIR and "
            "DATABASE_URL, or run `rankfile migrate`."
        )


def _pending(connection: BaseDatabaseWrapper) -> int:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if any(app == "games" for app, _ in loader.applied_migrations.keys() - loader.disk_migrations):
        raise CommandError(
            "This database is from a newer release. Upgrade Rankfile, or restore an older backup."
        )
    return len(executor.migration_plan(loader.graph.leaf_nodes()))


@contextmanager
def _turn(connection: BaseDatabaseWrapper) -> Iterator[None]:
    if connection.vendor == "sqlite":
        try:
            lock = FileLock(f"{connection.settings_dict['NAME']}.lock").acquire()
        except OSError as error:
            raise OperationalError(f"cannot use {error.filename}: {error.strerror}") from None
        with lock:
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])

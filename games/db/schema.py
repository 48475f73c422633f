"""Bringing the database's tables up to date."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager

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
    require_utf8(connection)
    with _turn(connection):
        if count := _pending(connection):
            call_command("migrate", database=alias, verbosity=0, interactive=False)
            if alias == DEFAULT_DB_ALIAS:
                logger.info("Applied %d migrations", count)
    connection.close()
    if connection.vendor == "postgresql":
        # A supervisor never queries again, and should hold no connection.
        connection.close_pool()  # type: ignore[attr-defined]


def database_name() -> str:
    """Which database the settings name, without its password."""
    connection = connections[DEFAULT_DB_ALIAS]
    found = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {found['NAME']}"
    place = ":".join(str(part) for part in (found["HOST"] or "this machine", found["PORT"]) if part)
    return f"the PostgreSQL database {found['NAME']} on {place}"


def require_current() -> None:
    if _pending(connections[DEFAULT_DB_ALIAS]):
        raise CommandError(
            "This database is empty or from an older release. Check RANKFILE_DATA_DIR and "
            "DATABASE_URL, or run `rankfile migrate`."
        )


def require_utf8(connection: BaseDatabaseWrapper) -> None:
    """In another encoding, PostgreSQL would refuse some names, or count their bytes as letters."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('server_encoding'), current_user")
        encoding, user = cursor.fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"This database's encoding is {encoding}, and Rankfile needs UTF8. Make one with "
            f"`createdb -O {user} -E UTF8 --locale=C -T template0 NAME`, move any data into it "
            "with pg_dump and pg_restore, and name it in DATABASE_URL."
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
    # PgBouncer does not keep a session's locks, so a transaction of its own holds this one.
    holder = connections.create_connection(connection.alias)
    with closing(holder), holder.cursor() as cursor:
        holder.set_autocommit(False)
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            holder.rollback()

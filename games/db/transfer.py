"""Copying every row of a SQLite backup into an empty database of either kind."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from games.db.schema import migrate_once

_BACKUP = "backup"
_ROWS_A_BATCH = 2000


def restore(file: Path, scratch: Path) -> int:
    """Copy all the rows or none, and say how many. `scratch` needs room for a copy of the file.

    Django's `dumpdata` would cut every instant to milliseconds, and `loaddata` saves row by row.
    """
    models = apps.get_models(include_auto_created=True)
    with _opened(file, scratch):
        migrate_once()
        with transaction.atomic(), connection.cursor() as cursor:
            if any(
                each._base_manager.exists() for each in apps.get_app_config("games").get_models()
            ):
                raise CommandError(
                    "This database is already in use. Restore into a new one: set "
                    "RANKFILE_DATA_DIR or DATABASE_URL, and do not start the server first."
                )
            # Migrating made content types and permissions, whose ids may differ from the backup's.
            tables = [model._meta.db_table for model in models]
            for statement in connection.ops.sql_flush(no_style(), tables):
                cursor.execute(statement)
            rows = sum(map(_copy, models))
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    return rows


@contextmanager
def _opened(file: Path, scratch: Path) -> Iterator[None]:
    """Offer an up-to-date copy of the file as the database `_BACKUP`."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        copy = Path(folder) / "backup.sqlite3"
        try:
            with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source:
                source.execute("SELECT 1 FROM games_gameevent LIMIT 1").fetchall()
                source.execute("VACUUM INTO ?", [str(copy)])
        except sqlite3.Error as error:
            raise CommandError(
                f"Cannot read {file}: {error}. Name a file that `rankfile backup` wrote."
            ) from None
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(copy), "OPTIONS": {}}
        connections.settings[_BACKUP] = connection.settings_dict | sqlite
        try:
            migrate_once(_BACKUP)
            yield
        finally:
            connections[_BACKUP].close()
            del connections[_BACKUP], connections.settings[_BACKUP]


def _copy(model: type[Model]) -> int:
    rows, copied = model._base_manager.using(_BACKUP).iterator(_ROWS_A_BATCH), 0
    while batch := list(islice(rows, _ROWS_A_BATCH)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied

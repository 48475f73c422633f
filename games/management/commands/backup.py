"""`rankfile backup`."""

import os
import sqlite3
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from games.db.schema import database_name


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database. Safe while the server runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="replaced only once the copy is whole")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This server uses PostgreSQL. Back it up with pg_dump.")
        live = Path(connection.settings_dict["NAME"]).resolve()
        if not live.exists():
            raise CommandError(f"There is no database at {live}. Check RANKFILE_DATA_DIR.")
        in_use = [f"{live}{suffix}" for suffix in ("", "-wal", "-shm", ".lock")]
        if str(file.resolve()) in [*in_use, str(settings.RANKFILE_DATA_DIR / "secret_key")]:
            raise CommandError("The server is using that file. Name another.")
        if file.exists() and not file.is_file():
            # Putting the copy in place would replace a device such as /dev/stdout.
            raise CommandError(f"{file} is not a plain file. Name one, such as backup.sqlite3.")
        try:
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
                try:
                    with connection.cursor() as cursor:
                        # One read transaction, where the backup API restarts at every write.
                        cursor.execute("VACUUM INTO %s", [draft.name])
                    os.fsync(draft.fileno())
                    Path(draft.name).replace(file)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"Cannot write {file}: {cause}. Name another file.") from None
        self.stderr.write(f"Used {database_name()}.", style_func=str)
        self.stdout.write(f"Wrote {file}.")

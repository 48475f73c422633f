"""`rankfile restore`."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from games.db.schema import database_name
from games.db.transfer import restore


class Command(BaseCommand):
    help = "Copy a backup into a new database, which may be SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="written by `rankfile backup`; left unchanged")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = restore(file, settings.RANKFILE_DATA_DIR)
        self.stderr.write(f"Used {database_name()}.", style_func=str)
        self.stdout.write(f"Restored {rows} rows from {file}.")

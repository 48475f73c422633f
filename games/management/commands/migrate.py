"""Django's `migrate`, which first refuses a database that could not hold everyone's name."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from games.db.schema import require_utf8


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        require_utf8(connections[options["database"]])
        super().handle(*args, **options)

"""`rankfile serve`."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.db.schema import migrate_once
from rankfile_site.server.listening import greeting, listen


class Command(BaseCommand):
    help = "Migrate the database, then serve pages, static files, the API and the sockets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="above 1 needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("More than one worker needs REDIS_URL. Set it, or drop --workers.")
        listener = listen(host, port, advice="Try another --port or --host.")
        migrate_once()
        self.stdout.write(greeting(host, listener))
        self.stdout.flush()

        # Imported late, because Daphne installs Twisted's reactor as it is imported.
        if workers == 1:
            from rankfile_site.server.worker import serve

            serve(listener)
        else:
            from rankfile_site.server.supervisor import supervise

            supervise(listener, workers)

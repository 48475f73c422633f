"""`rankfile serve`."""

import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.store.schema import migrate_once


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
        # The key is made on first use, and a fault in it should stop start-up, not a log-in.
        str(settings.SECRET_KEY)
        listener = _listen(host, port)
        migrate_once()

        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        self.stdout.write(f"Rankfile is at {address}/ (Ctrl+C stops it)")
        self.stdout.flush()

        # Imported late, because Daphne installs Twisted's reactor as it is imported.
        if workers == 1:
            from rankfile_site.server.worker import serve

            serve(listener)
        else:
            from rankfile_site.server.supervisor import supervise

            supervise(listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None

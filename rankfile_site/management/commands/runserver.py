"""`manage.py runserver`: the server that `serve` runs, under Django's reloader."""

import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management.commands import runserver
from django.db import connection
from django.utils import autoreload

from games.db.schema import require_current
from rankfile_site import static
from rankfile_site.server.listening import greeting, listen

# The reloader's children inherit its socket, so a request made during a reload waits for it.
_LISTENER = "RANKFILE_RUNSERVER_FD"


class Command(runserver.Command):
    help = "Serve the whole site for development, and follow changes to its source."

    addr: str
    port: str
    _stop: Callable[[], None] | None = None

    def run(self, **options: Any) -> None:
        if _LISTENER in os.environ:
            self._listener = socket.socket(fileno=int(os.environ[_LISTENER]))
        else:
            advice = "Try another port, as in `runserver 8001`."
            self._listener = listen(self.addr, int(self.port), advice=advice)
            require_current()
            connection.close()
            self._listener.set_inheritable(True)
            os.environ[_LISTENER] = str(self._listener.fileno())
            # Ctrl+C makes the reloader kill its child. Python frees its locks, and need not say so.
            sys.warnoptions.append("ignore:resource_tracker")
        settings.STATIC_URL = static.SOURCE_URL
        try:
            super().run(**options)
        finally:
            # The reloader exits from the main thread, which would then wait for every search.
            if self._stop:
                self._stop()

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check()
        self.check_migrations()
        connection.close()

        # Imported late, because Daphne installs Twisted's reactor as it is imported.
        from rankfile_site.server import worker

        self.stdout.write(greeting(self.addr, self._listener))
        self.stdout.flush()
        if options["use_reloader"]:
            self._stop = worker.stop
        # The reloader keeps the main thread, which alone can handle signals.
        worker.serve(self._listener, handle_signals=not options["use_reloader"])

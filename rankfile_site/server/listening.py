"""What `serve` and `runserver` do before they load Daphne."""

import socket
import sys

from django.conf import settings
from django.core.management.base import CommandError


def listen(host: str, port: int, *, advice: str) -> socket.socket:
    """The server's socket, if it can run here. `advice` says how to choose another address."""
    if sys.platform == "win32":
        # The server stops on Unix signals, and hands Twisted a socket that is already open.
        raise CommandError(
            "Rankfile's server does not run on Windows itself. "
            "Run `wsl --install`, then install and start Rankfile inside WSL."
        )
    # The key is made on first use, and a fault in it should stop start-up, not a log-in.
    str(settings.SECRET_KEY)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}. {advice}") from None


def greeting(host: str, listener: socket.socket) -> str:
    shown = {"0": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    return f"Rankfile is at {address}/ (Ctrl+C stops it)"

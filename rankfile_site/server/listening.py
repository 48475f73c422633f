"""What `serve` and `runserver` do before they load Daphne."""

import contextlib
import socket
import sys

from django.conf import settings
from django.core.management.base import CommandError

from games.web.links import on_the_network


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


def open_port(listener: socket.socket) -> int | None:
    """The port, if other devices can reach it at any of this machine's addresses."""
    host, port = listener.getsockname()[:2]
    return int(port) if host in ("0.0.0.0", "::") else None


def greeting(host: str, listener: socket.socket) -> str:
    shown = {"0": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    lines = [f"Rankfile is at {address}/ (Ctrl+C stops it)"]
    if (port := open_port(listener)) and (shared := settings.RANKFILE_URL or on_the_network(port)):
        lines.append(f"Other devices can open {shared}/")
    return "\n".join(lines)


def allow_many_files() -> None:
    """Each socket is one. macOS states an infinite limit, and then grants at most these."""
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (most, *(each for each in (65536, 24576, 10240) if each > allowed)):
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return

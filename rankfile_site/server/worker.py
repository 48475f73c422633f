"""One serving process: Daphne on a listening socket, until it is told to stop."""

import asyncio
import logging
import os
import signal
import socket
import threading
import time
from typing import Any

from daphne.server import twisted_loop
from django.conf import settings
from django.db import connection
from django.urls import get_resolver
from twisted.internet import reactor as _reactor

from games.runtime import workers
from games.web import links
from rankfile_site import background
from rankfile_site.asgi import application
from rankfile_site.server import garbage
from rankfile_site.server.fitting import FittedServer
from rankfile_site.server.listening import allow_many_files, open_port
from rankfile_site.server.sockets import MAX_MESSAGE_READ

logger = logging.getLogger(__name__)

reactor: Any = _reactor
# Twisted's timers follow the wall clock, so a step back would stop Daphne's pings and tidying.
reactor.seconds = time.monotonic

_GRACE_SECONDS = 5
STOP_SECONDS = 10.0

_stopping = asyncio.Event()
_serving = threading.Lock()


def serve(listener: socket.socket, *, handle_signals: bool = True) -> None:
    async def live() -> None:
        links.open_port = open_port(listener)
        listener.setblocking(False)
        port = reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        listener.close()
        background.start()
        relay = "with" if settings.REDIS_URL else "without"
        logger.info("Serving from %s, %s Redis", connection.display_name, relay)
        await _stopping.wait()

        logger.info("Stopping")
        port.stopListening()
        background.stop()
        server.close_sockets()
        if busy := server.applications():
            await asyncio.wait(busy, timeout=_GRACE_SECONDS)

    def ready() -> None:
        server.fit()
        if handle_signals:
            for number in (signal.SIGINT, signal.SIGTERM):
                # Not through the loop, whose wakeup descriptor a busy server can fill.
                signal.signal(number, _stop_in_time)
        tasks.append(twisted_loop.create_task(live()))
        tasks[0].add_done_callback(lambda _: server.stop())
        tasks.append(twisted_loop.create_task(garbage.collect()))

    tasks: list[asyncio.Task[None]] = []
    server = FittedServer(
        application,
        endpoints=["the listener"],
        signal_handlers=False,
        websocket_timeout=-1,
        websocket_handshake_timeout=20,
        websocket_max_message_size=MAX_MESSAGE_READ,
        websocket_max_frame_size=MAX_MESSAGE_READ,
        ready_callable=ready,
        server_name="Rankfile",
    )
    # Daphne insists on an endpoint, but can adopt only IPv4 sockets through one.
    server.endpoints = []
    allow_many_files()
    # So that the first visitor does not wait for every view to be imported.
    _ = get_resolver().url_patterns
    with _serving:
        try:
            server.run()
        finally:
            workers.stop()
    tasks[0].result()


def stop() -> None:
    """Stop the server from another thread, and wait until it and its search workers have gone."""
    twisted_loop.call_soon_threadsafe(_stopping.set)
    with _serving:
        pass


def _stop_in_time(*_: object) -> None:
    """Python waits for its threads at exit, and one may be waiting on the database or the disk."""

    def leave() -> None:
        logger.error("Still busy %g s after being told to stop. Stopping at once", STOP_SECONDS)
        os._exit(1)

    twisted_loop.call_soon_threadsafe(_stopping.set)
    timer = threading.Timer(STOP_SECONDS, leave)
    timer.daemon = True
    timer.start()

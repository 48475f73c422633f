"""Daphne's connections with bounded buffers and a direct write.

This module and `worker` rely on the internals of Daphne, Autobahn and Twisted.
"""

import asyncio
import contextlib
import time
from typing import Any

import orjson
from autobahn.websocket import protocol as autobahn_protocol
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import asyncioreactor
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogPublisher,
)
from twisted.web.http import HTTPChannel

from games.engine.errors import TooLarge
from games.live.outlet import EXTENSION, MAX_BACKLOG, Wire
from games.messages.errors import error
from rankfile_site.server import files

# Messages up to this size get an error that explains the limit; larger ones, close code 1009.
MAX_MESSAGE_READ = 64 * 1024
_MAX_UNREAD_MESSAGES = 64
_CHECKED_AT_A_TIME = 40
# An oversized body is read and dropped up to here, so that its sender can hear the refusal.
_MAX_BODY_READ = 16 * 1024 * 1024
# A download whose reader takes nothing for this long is cut off.
STALL_SECONDS = 300.0


def _unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _write_now(transport: Any, packet: bytes) -> int:
    """Gives how much is left to send. Twisted would always wait for the loop's next turn."""
    if not transport.dataBuffer and not transport._tempDataLen:
        try:
            sent = transport.socket.send(packet)
        except (OSError, AttributeError):
            # Full, or gone. Twisted deals with either when it tries for itself.
            sent = 0
        if sent == len(packet):
            return 0
        packet = packet[sent:]
    transport.write(packet)
    return _unsent(transport)


class Socket(WebSocketProtocol):  # type: ignore[misc]
    def onOpen(self) -> None:
        # The HTTP channel that was upgraded is still the transport's producer, and would keep
        # itself and its request in memory for as long as the socket lives.
        self.transport.unregisterProducer()
        self.transport.setTcpNoDelay(True)
        # All that one read brings is parsed at once, while the other sockets wait.
        self.transport.bufferSize = 4096
        self.request.headers = self.http_headers = self.http_request_data = None
        self.http_response_data = None

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() == _MAX_UNREAD_MESSAGES:
            self.transport.pauseProducing()
            self._resume_when_read()

    def onClose(self, wasClean: bool, code: int, reason: str) -> None:
        # Daphne's own fails on a connection whose handshake was refused before it saw it.
        if hasattr(self, "server"):
            super().onClose(wasClean, code, reason)

    def write_wire(self, wire: Wire) -> int:
        if self.state != self.STATE_OPEN:
            return 0
        return _write_now(self.transport, wire.packet)

    def backlog(self) -> int:
        return _unsent(self.transport) if self.state == self.STATE_OPEN else 0

    def onPing(self, payload: bytes) -> None:
        if self.backlog() < MAX_BACKLOG:
            super().onPing(payload)

    def _resume_when_read(self) -> None:
        if self.application_queue.qsize() >= _MAX_UNREAD_MESSAGES and self.state == self.STATE_OPEN:
            asyncio.get_running_loop().call_later(0.02, self._resume_when_read)
        else:
            self.transport.resumeProducing()


class Channel(HTTPChannel):
    def dataReceived(self, data: bytes) -> None:
        between_requests = self.persistent and not self.requests and not self._buffer
        if between_requests and (reply := files.answer(data)):
            self.resetTimeout()  # type: ignore[no-untyped-call]
            _write_now(self.transport, reply)
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]


class Request(WebRequest):  # type: ignore[misc]
    _received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse a form on the event loop, for a result that Daphne never uses.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        elif self._received > _MAX_BODY_READ:
            self.channel.transport.abortConnection()

    def process(self) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._received <= limit:
            return super().process()
        refusal = TooLarge(f"Keep a request within {limit // 1024} KiB, and a record within 256.")
        self.setResponseCode(refusal.status)
        self.setHeader(b"content-type", b"application/json")
        self.write(orjson.dumps(error(refusal)))
        return self.finish()

    async def drain(self) -> None:
        """Wait until the reader has nearly caught up, or has gone."""
        began = time.monotonic()
        while self.channel and _unsent(self.channel.transport) > MAX_BACKLOG:
            waited = time.monotonic() - began
            if waited > STALL_SECONDS:
                self.channel.transport.abortConnection()
            await asyncio.sleep(min(0.002 + waited / 4, 0.5))

    def handle_exception(self, exception: BaseException) -> None:
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel:
            # Daphne would fail to start a second response. This shows that the first is cut short.
            self.channel.transport.abortConnection()


class FittedServer(Server):  # type: ignore[misc]
    def timeout_checker(self, left: list[Any] | None = None) -> None:
        """Daphne's own would ping thousands of sockets in one turn of the loop."""
        left = left or list(self.connections)
        for protocol in left[:_CHECKED_AT_A_TIME]:
            if protocol in self.connections:
                protocol.check_timeouts()
        left = left[_CHECKED_AT_A_TIME:]
        asyncio.get_event_loop().call_later(0.02 if left else 2, self.timeout_checker, left)

    def fit(self) -> None:
        """Call once Daphne has made its factories."""
        self.ws_factory.protocol = Socket
        self.ws_factory.setProtocolOptions(failByDrop=False)
        self.http_factory.protocol = Channel
        build = self.http_factory.buildProtocol

        def build_channel(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = build_channel
        # Twisted would format a line for each request and then throw it away.
        self.http_factory.log = lambda request: None
        # So would Autobahn, with all the settings of each socket, for a millisecond.
        vars(autobahn_protocol)["pformat"] = lambda _: ""
        # And Twisted would make a context for its log around every read and write.
        vars(asyncioreactor)["callWithLogger"] = lambda _, work, *args: work(*args)
        # Daphne has sent Twisted's own log nowhere, errors and all.
        errors = LogLevelFilterPredicate(LogLevel.error)
        globalLogPublisher.addObserver(FilteringLogObserver(STDLibLogObserver(), [errors]))

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, Socket):
            scope["extensions"] = {EXTENSION: protocol}
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # Daphne's own never waits, so a slow reader would have all of a download kept in memory.
        if message.get("more_body"):
            await protocol.drain()
        await super().handle_reply(protocol, message)

    def close_sockets(self) -> None:
        for protocol in list(self.connections):
            if isinstance(protocol, Socket) and protocol.state == protocol.STATE_OPEN:
                with contextlib.suppress(Exception):
                    # "Going away", which Autobahn's public `sendClose` refuses to send.
                    protocol.sendCloseFrame(code=1001)

    def applications(self) -> list[asyncio.Future[None]]:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return [task for task in tasks if task and not task.done()]

    def kill_all_applications(self) -> None:
        # Daphne's own fails on a connection that has no application yet.
        for task in self.applications():
            task.cancel()

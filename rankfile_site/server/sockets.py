"""Daphne's websockets, with bounded buffers and a direct write."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from games.live.outlet import MAX_BACKLOG, Wire

# Messages up to this size get an error that explains the limit; larger ones, close code 1009.
MAX_MESSAGE_READ = 64 * 1024
_MAX_UNREAD_MESSAGES = 64


def unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def write_now(transport: Any, packet: bytes) -> int:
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
    return unsent(transport)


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
        return write_now(self.transport, wire.packet)

    def backlog(self) -> int:
        return unsent(self.transport) if self.state == self.STATE_OPEN else 0

    def is_connected(self) -> bool:
        return bool(self.state == self.STATE_OPEN)

    def onPing(self, payload: bytes) -> None:
        if self.backlog() < MAX_BACKLOG:
            super().onPing(payload)

    def _resume_when_read(self) -> None:
        if self.application_queue.qsize() >= _MAX_UNREAD_MESSAGES and self.state == self.STATE_OPEN:
            asyncio.get_running_loop().call_later(0.02, self._resume_when_read)
        else:
            self.transport.resumeProducing()

"""The sending side of a socket, which never waits and never holds much."""

import asyncio
import struct
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol

import orjson

from games import metrics

# The ASGI extension by which a server offers `Direct`.
EXTENSION = "rankfile.direct"

# A reader this far behind gets only the latest message of each type until it catches up.
MAX_BACKLOG = 128 * 1024

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Wire:
    """A message that is encoded once, however many sockets get it."""

    __slots__ = ("packet", "payload", "type")

    def __init__(self, message: Mapping[str, Any]) -> None:
        self.type: str = message["type"]
        if isinstance(game := message.get("game"), str):
            # One socket may carry several games, and none supersedes another.
            self.type += game
        self.payload = orjson.dumps(message)
        size = len(self.payload)
        # The header of a final, unmasked text frame (RFC 6455, section 5.2).
        if size < 126:
            header = struct.pack("!BB", 0x81, size)
        elif size < 2**16:
            header = struct.pack("!BBH", 0x81, 126, size)
        else:
            header = struct.pack("!BBQ", 0x81, 127, size)
        self.packet = header + self.payload


class Direct(Protocol):
    def write_wire(self, wire: Wire) -> int:
        """Send, and say how many bytes now wait for the reader."""

    def backlog(self) -> int: ...

    def is_connected(self) -> bool: ...


class Outlet:
    __slots__ = ("_held", "_last", "_link")

    def __init__(self, scope: Mapping[str, Any], send: Send) -> None:
        self._link: Direct = scope.get("extensions", {}).get(EXTENSION) or _Queued(send)
        self._held: dict[str, Wire] | None = None
        self._last: dict[str, bytes] = {}

    def is_connected(self) -> bool:
        return self._link.is_connected()

    def is_news(self, wire: Wire) -> bool:
        return self._last.get(wire.type) != wire.payload

    def update(self, wire: Wire) -> None:
        """Send it, unless it is the same as the last update of its type."""
        if self.is_news(wire):
            self._last[wire.type] = wire.payload
            self.send(wire)

    def send(self, wire: Wire) -> None:
        if self._held is not None:
            self._held.pop(wire.type, None)
            self._held[wire.type] = wire
        elif self._link.write_wire(wire) > MAX_BACKLOG:
            metrics.LAGS.inc()
            self._held = {}
            self._release_when_drained()

    async def flush(self) -> None:
        """Let what was sent go out ahead of a close."""
        if isinstance(self._link, _Queued) and self._link.pump:
            await asyncio.wait([self._link.pump], timeout=1)

    def _release_when_drained(self) -> None:
        if self._link.backlog():
            asyncio.get_running_loop().call_later(0.1, self._release_when_drained)
            return
        held, self._held = self._held or {}, None
        for wire in held.values():
            self.send(wire)


class _Queued:
    """`Direct` over plain ASGI `send`, for a server without the extension."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._waiting = deque[bytes]()
        self._bytes = 0
        self.pump: asyncio.Task[None] | None = None

    def write_wire(self, wire: Wire) -> int:
        self._waiting.append(wire.payload)
        self._bytes += len(wire.payload)
        self.pump = self.pump or asyncio.create_task(self._drain())
        return self._bytes

    def backlog(self) -> int:
        return self._bytes

    def is_connected(self) -> bool:
        """Plain ASGI tells only by the next message."""
        return True

    async def _drain(self) -> None:
        try:
            while self._waiting:
                payload = self._waiting.popleft()
                await self._send({"type": "websocket.send", "text": payload.decode()})
                self._bytes -= len(payload)
        except Exception:
            # Each server has its own exception for a socket that has closed.
            self._waiting.clear()
        finally:
            self._bytes, self.pump = 0, None

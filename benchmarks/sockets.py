"""A websocket client that does as little as it can, so that ten thousand fit beside a server."""

import asyncio
import struct
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar, cast

T = TypeVar("T")

PATIENCE = 120

_TEXT, _PING, _PONG = 0x1, 0x9, 0xA


class Link(asyncio.Protocol):
    """Hands each message that starts with `prefix` to `on_message`, and keeps the last."""

    def __init__(self, request: bytes, prefix: bytes) -> None:
        self._request, self.prefix = request, prefix
        self._buffer = b""
        self._open = self.lost = False
        self._changed = asyncio.Event()
        self.last = b""
        self.count = 0
        self.received = 0
        self.on_message: Callable[[], None] = lambda: None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(self._request)

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self._changed.set()

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        data = self._buffer + data
        if not self._open and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._open = head.startswith(b"HTTP/1.1 101")
        while self._open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 0xF, data[start:end], data[end:]
            if opcode == _PING:
                self.send(payload, _PONG)
            elif payload.startswith(b'{"type":"error"'):
                raise RuntimeError(payload.decode())
            elif opcode == _TEXT and payload.startswith(self.prefix):
                self.last = payload
                self.count += 1
                self.on_message()
        self._buffer = data
        self._changed.set()

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        # A mask of zeros leaves the payload as it is.
        self.transport.write(bytes([0x80 | opcode]) + length + bytes(4) + payload)

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not (self._open and condition()):
                if self.lost:
                    raise ConnectionError
                self._changed.clear()
                await self._changed.wait()

    async def ask(self, payload: bytes) -> None:
        count = self.count
        self.send(payload)
        await self.until(lambda: self.count > count)


async def connect(
    port: int,
    path: str,
    token: str = "",
    *,
    prefix: bytes = b'{"type":"frame"',
    greeted: bool = True,
    cookie: str = "",
    address: str = "",
) -> Link:
    """An open link to loopback; if the server greets, one that has had its first message."""
    lines = [
        f"GET {path} HTTP/1.1",
        f"Host: 127.0.0.1:{port}",
        "Upgrade: websocket",
        "Connection: Upgrade",
        "Sec-WebSocket-Key: UmFua2ZpbGUgYmVuY2guLg==",
        "Sec-WebSocket-Version: 13",
        *([f"Authorization: Bearer {token}"] if token else []),
        *([f"Cookie: {cookie}", f"Origin: http://127.0.0.1:{port}"] if cookie else []),
        *([f"X-Forwarded-For: {address}"] if address else []),
    ]
    link = Link("\r\n".join([*lines, "", ""]).encode(), prefix)
    await asyncio.get_running_loop().create_connection(lambda: link, "127.0.0.1", port)
    try:
        await link.until(lambda: link.count or not greeted)
    except asyncio.CancelledError:
        link.transport.close()
        raise
    return link


async def in_turns(jobs: Iterable[Awaitable[T]], at_once: int = 32) -> list[T]:
    turns = asyncio.Semaphore(at_once)

    async def run(job: Awaitable[T]) -> T:
        async with turns:
            return await job

    return await asyncio.gather(*map(run, jobs))


def close(links: Iterable[Link]) -> None:
    for link in links:
        link.transport.close()


def command(seq: int, action: str) -> bytes:
    return f'{{"seq":{seq},"action":"{action}"}}'.encode()

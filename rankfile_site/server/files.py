"""Answers a browser's plain request for a static file before Twisted has parsed it.

A first visit makes some eighty. In the `arrival` benchmark, answering after Twisted has parsed them
costs 1.28 times the visit's CPU, and through ASGI 1.49 times.
"""

import re
from functools import cache

from twisted.web.http import HTTPChannel

from rankfile_site import static
from rankfile_site.server.sockets import write_now

# One whole request and nothing after it.
_GET = re.compile(rb"GET (/static/\S+) HTTP/1\.1((?:\r\n[^\r\n]+)*+)\r\n\r\n")
_NEEDS_PARSING = (b"content-length", b"transfer-encoding", b"if-none-match", b"close")
_TAKES_GZIP = re.compile(rb"\naccept-encoding:[^\r]*gzip")


class Channel(HTTPChannel):
    def dataReceived(self, data: bytes) -> None:
        between_requests = self.persistent and not self.requests and not self._buffer
        if between_requests and (reply := _answer(data)):
            self.resetTimeout()  # type: ignore[no-untyped-call]
            write_now(self.transport, reply)
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]


def _answer(data: bytes) -> bytes | None:
    """The whole reply, or None if the request must go the usual way."""
    if not (request := _GET.fullmatch(data)):
        return None
    path, headers = request[1].decode("latin-1"), request[2].lower()
    if path not in static.stored() or any(word in headers for word in _NEEDS_PARSING):
        return None
    return _whole(path, bool(_TAKES_GZIP.search(headers)))


@cache
def _whole(path: str, compressed: bool) -> bytes:
    headers, body = static.reply(path, compressed)
    return b"\r\n".join([b"HTTP/1.1 200 OK", *map(b": ".join, headers.items()), b"", body])

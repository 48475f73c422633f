"""Daphne's HTTP requests, with a bounded body and a download that waits for its reader."""

import asyncio
import time
from typing import Any

import orjson
from daphne.http_protocol import WebRequest
from django.conf import settings

from games.engine.errors import TooLarge
from games.live.outlet import MAX_BACKLOG
from games.messages.errors import error
from rankfile_site.server.sockets import unsent

# An oversized body is read and dropped up to here, so that its sender can hear the refusal.
_MAX_BODY_READ = 16 * 1024 * 1024
# A download whose reader takes nothing for this long is cut off.
STALL_SECONDS = 300.0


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
        while self.channel and unsent(self.channel.transport) > MAX_BACKLOG:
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

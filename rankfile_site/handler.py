"""Django's requests, a few at a time, on threads that last and keep their connections."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, TypeVar, TypeVarTuple

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started

from games.db.connections import guarded
from games.engine.errors import Malformed
from games.messages.errors import error
from games.web import probes
from games.web.errors import json_response

T = TypeVar("T")
Args = TypeVarTuple("Args")

# A request that takes longer is probably waiting for a lock, the solver or a password's hash.
_TURN_SECONDS = 0.1


class Pool:
    """Threads that take turns, since each one that runs takes the interpreter from the sockets."""

    def __init__(self, name: str, *, turns: int, threads: int) -> None:
        self._turns = asyncio.Semaphore(turns)
        self._places = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        # Unlike `run_in_executor`, this lets a view's `async_to_sync` find the server's loop.
        threaded = sync_to_async(work, thread_sensitive=False, executor=self._threads)
        async with self._places:
            async with self._turns:
                running = asyncio.create_task(threaded(*args))
                await asyncio.wait([running], timeout=_TURN_SECONDS)
            return await running


class Downloads:
    """One thread for all streamed responses, which none holds while its reader is slow."""

    def __init__(self) -> None:
        self._pool = Pool("download", turns=1, threads=1)
        self._turn = asyncio.Lock()

    async def parts(
        self, parts: Iterator[bytes], hung_up: asyncio.Future[Any]
    ) -> AsyncIterator[bytes]:
        """Other downloads use the connection between two parts, so none may leave a cursor open."""
        while not hung_up.done():
            async with self._turn:
                part, seconds = await self._pool.run(_next_part, parts)
                # Resting as long again leaves the interpreter to moves for at least half the time.
                await asyncio.sleep(seconds)
            if part is None:
                return
            yield part


class Handler(ASGIHandler):
    """Django's own starts a thread and a connection for each request, and visits it many times."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Apart, so that writers who wait for a locked database leave room for the others.
        self._reads = Pool("read", turns=2, threads=16)
        self._writes = Pool("write", turns=4, threads=32)
        self._probes = Pool("probe", turns=2, threads=4)
        self._downloads = Downloads()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in probes.ROUTES:
            pool = self._probes
        else:
            pool = self._reads if scope["method"] in ("GET", "HEAD") else self._writes
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        response = await pool.run(self._respond, scope, body)
        if not response.streaming:
            await self.send_response(response, send)
            return
        # Given a plain iterator, Django would gather all of it before sending any.
        hung_up = asyncio.ensure_future(receive())
        response.streaming_content = self._downloads.parts(response.streaming_content, hung_up)
        try:
            await self.send_response(response, send)
        finally:
            hung_up.cancel()
            await pool.run(response.close)

    def _respond(self, scope: Any, body: IO[bytes]) -> Any:
        request_started.send(sender=type(self), scope=scope)
        with body:
            try:
                request, refused = self.create_request(scope, body)
            except ValueError:
                # Django parses Content-Type before any of its own handling of errors applies.
                why = Malformed("The server could not read that request. Check its Content-Type.")
                request, refused = None, json_response(error(why), why.status)
            response: Any = self.get_response(request) if request else refused
            if not response.streaming:
                response.close()
        return response


def _next_part(parts: Iterator[bytes]) -> tuple[bytes | None, float]:
    """With the CPU time that it took."""
    began = time.thread_time()
    return guarded(lambda: next(parts, None)), time.thread_time() - began

"""Django's requests, a few at a time, on threads that last and keep their connections."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar, TypeVarTuple

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpRequest

from games.db.connections import guarded
from games.engine.errors import Malformed, Overloaded
from games.messages.errors import error
from games.runtime import once
from games.web import probes
from games.web.errors import PutOff, json_response, respond

T = TypeVar("T")
Args = TypeVarTuple("Args")
# Done once the client has hung up.
Gone = asyncio.Future[Any]

# A request that takes longer is probably waiting for a lock, the solver or a password's hash.
_TURN_SECONDS = 0.1
# Past this many waiting, a read is turned away at once.
_LONGEST_QUEUE = 1000
# Starting, rejoining and moving. A ranked game's requests cannot be told from another's by path.
_FOR_A_TABLE = re.compile(r"/games/\w+|/api/v1/(session|races/[\w-]+/games|games/\w+(/commands)?)")


class Pool:
    """Threads that take turns, since each one that runs takes the interpreter from the sockets."""

    def __init__(self, name: str, *, turns: int, threads: int) -> None:
        self.queued = 0
        self._turns = asyncio.Semaphore(turns)
        self._places = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        # Unlike `run_in_executor`, this lets a view's `async_to_sync` find the server's loop.
        threaded = sync_to_async(work, thread_sensitive=False, executor=self._threads)
        self.queued += 1
        try:
            async with self._places:
                async with self._turns:
                    running = asyncio.create_task(threaded(*args))
                    await asyncio.wait([running], timeout=_TURN_SECONDS)
                return await running
        finally:
            self.queued -= 1


class Downloads:
    """One thread for all streamed responses, which none holds while its reader is slow."""

    def __init__(self) -> None:
        self._pool = Pool("download", turns=1, threads=1)
        self._turn = asyncio.Lock()

    async def parts(self, parts: Iterator[bytes], hung_up: Gone) -> AsyncIterator[bytes]:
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
        self._tables = Pool("table", turns=4, threads=32)
        self._probes = Pool("probe", turns=2, threads=4)
        self._downloads = Downloads()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        pool = self._pool_for(scope)
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        hung_up = asyncio.ensure_future(receive())
        try:
            with body:
                if pool is self._reads and pool.queued >= _LONGEST_QUEUE:
                    response = respond(_bare_request(scope), Overloaded())
                else:
                    response = await pool.run(self._respond, scope, body, hung_up, True)
                if isinstance(response, PutOff):
                    # If the work failed, the second try meets that failure and answers for it.
                    with suppress(Exception):
                        await asyncio.shield(asyncio.wrap_future(response.work))
                    response = await pool.run(self._respond, scope, body, hung_up, False)
            if response is not None:
                await self._send(response, send, pool, hung_up)
        finally:
            hung_up.cancel()

    def _pool_for(self, scope: Any) -> Pool:
        if scope["path"] in probes.ROUTES:
            return self._probes
        if _FOR_A_TABLE.fullmatch(scope["path"]):
            return self._tables
        return self._reads if scope["method"] in ("GET", "HEAD") else self._writes

    async def _send(self, response: Any, send: Any, pool: Pool, hung_up: Gone) -> None:
        if not response.streaming:
            await self.send_response(response, send)
            return
        # Given a plain iterator, Django would gather all of it before sending any.
        response.streaming_content = self._downloads.parts(response.streaming_content, hung_up)
        try:
            await self.send_response(response, send)
        finally:
            await pool.run(response.close)

    def _respond(self, scope: Any, body: IO[bytes], hung_up: Gone, first_try: bool) -> Any:
        if hung_up.done() and scope["method"] in ("GET", "HEAD"):
            return None
        once.may_put_off.set(first_try and scope["method"] in ("GET", "HEAD"))
        request_started.send(sender=type(self), scope=scope)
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


def _bare_request(scope: Any) -> HttpRequest:
    request = HttpRequest()
    request.path = scope["path"]
    return request


def _next_part(parts: Iterator[bytes]) -> tuple[bytes | None, float]:
    """With the CPU time that it took."""
    began = time.thread_time()
    return guarded(lambda: next(parts, None)), time.thread_time() - began

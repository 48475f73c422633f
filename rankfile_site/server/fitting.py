"""Daphne's server, fitted with our sockets and requests."""

import asyncio
import contextlib
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.server import Server
from twisted.internet import asyncioreactor
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogPublisher,
)

from games.live.outlet import EXTENSION
from rankfile_site.server.files import Channel
from rankfile_site.server.requests import Request
from rankfile_site.server.sockets import Socket

_CHECKED_AT_A_TIME = 40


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

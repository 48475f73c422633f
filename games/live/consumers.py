"""The Channels consumers: each lets a socket in, joins it to a topic and answers its messages."""

import asyncio
import contextlib
from collections.abc import Collection
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.urls import re_path

from games import clock, metrics
from games.db.connections import in_thread
from games.engine.errors import Malformed, NotFound, RateLimited, Refusal, Stale, TooLarge
from games.live.broadcasts import Broadcast
from games.live.feeds import Feed
from games.live.followers import Follower, Page
from games.live.game_topics import GameTopic
from games.live.hub import hub
from games.live.outlet import Outlet, Wire
from games.live.race_topics import RaceTopic
from games.live.watcher import Watcher
from games.messages import requests
from games.messages.errors import error
from games.messages.games import instant
from games.runtime import limits
from games.services.play import commands, watch
from games.services.players import following
from games.services.races import lifecycle, listing
from games.services.visitors import Visitor
from games.web import credentials

_CROWDED = "Too many sockets are open from your address. Close some tabs."


class Socket(AsyncWebsocketConsumer):
    """What every socket does. A refusal at the door closes it with 4000 plus the HTTP status."""

    visitor: Visitor
    watcher: Watcher
    _closing: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for every message, and its `dispatch` visits a thread
        # that all sockets share, where one slow query would stall them all.
        self.scope, self.base_send = scope, send
        self.outlet = Outlet(scope, send)
        self.on_exit = contextlib.ExitStack()
        with self.on_exit, contextlib.suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    async def dispatch(self, message: Any) -> None:
        match message["type"]:
            case "websocket.receive" if not self._closing:
                await self.receive(message.get("text"), message.get("bytes"))
            case "websocket.connect":
                await self.connect()
            case "websocket.disconnect":
                raise StopConsumer

    async def connect(self) -> None:
        await self.accept()
        try:
            async with hub().gate.passed(first=isinstance(self, GameSocket)):
                if not self.outlet.is_connected():
                    raise StopConsumer
                await self._admit()
                await self.look_up()
            await self.join()
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.send_clock()
            self.joined()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data = (bytes_data or b"") if text_data is None else text_data.encode()
        if len(data) > requests.MAX_MESSAGE_BYTES:
            self.refuse(TooLarge(f"Keep a message within {requests.MAX_MESSAGE_BYTES} bytes."))
            return
        try:
            self.visitor.spend(limits.COMMANDS)
            if text_data is None:
                raise Malformed("Send JSON in a text message, not a binary one.")
            if requests.is_ping(data):
                self.send_clock()
            else:
                await self.command(data)
                return
        except Refusal as refusal:
            self.outlet.send(Wire(requests.command_error(refusal, data)))
        # Nothing above need have waited, so a flood would keep the loop from every other socket.
        await asyncio.sleep(0.002)

    async def look_up(self) -> None:
        """Ask what only this socket needs of the database."""

    async def join(self) -> None:
        """Join the topic, send its first message, and arrange to leave it."""
        raise NotFound("There is no socket at this path. See the API's documentation.")

    def joined(self) -> None:
        """Send whatever follows the first message and the clock."""

    async def command(self, data: bytes) -> None:
        raise Malformed("This socket takes no commands. Send them on the game's socket.")

    def asks_for(self, option: bytes) -> bool:
        return option + b"=1" in self.scope["query_string"].split(b"&")

    def send_clock(self) -> None:
        self.outlet.send(Wire({"type": "clock", "now": instant(clock.now())}))

    def refuse(self, refusal: Refusal) -> None:
        self.outlet.send(Wire(error(refusal)))
        self.close_soon(4000 + refusal.status)

    def close_soon(self, code: int) -> None:
        async def close() -> None:
            await self.outlet.flush()
            await self.close(code)

        self._closing = self._closing or asyncio.create_task(close())

    async def _admit(self) -> None:
        headers = credentials.socket_headers(self.scope)
        if self.asks_for(b"anonymous"):
            headers.pop("cookie", None)
        address = credentials.address(headers, (self.scope.get("client") or [""])[0])
        over = hub().addresses[address] - limits.SOCKETS_PER_ADDRESS
        crowded = settings.RANKFILE_RATE_LIMITS and over >= 0
        route = self.scope["url_route"]["kwargs"]
        if crowded and (over >= limits.SOCKETS_KEPT_FOR_RACERS or not route):
            raise RateLimited(_CROWDED, 10)
        Visitor(None, address).spend(limits.REQUESTS)
        hub().addresses[address] += 1
        metrics.SOCKETS.inc()
        self.on_exit.callback(_count_out, address)

        self.visitor = await credentials.socket_visitor(headers, address)
        if crowded and not await in_thread(_is_entrant, route, self.visitor.id):
            raise RateLimited(_CROWDED, 10)
        player = self.visitor.player
        version = player.access_version if player else 0
        self.watcher = Watcher(self.outlet, self.visitor.id, version, self.close_soon)
        if player:
            hub().signed_in.add(self.watcher)
            self.on_exit.callback(hub().signed_in.discard, self.watcher)


class GameSocket(Socket):
    topic: GameTopic

    async def look_up(self) -> None:
        game_id, viewer = self.scope["url_route"]["kwargs"]["game"], self.visitor.id
        self._game, self._veiled = await in_thread(watch.to_follow, game_id, viewer)
        self._asks = self.asks_for(b"chance")
        self._racing = self._asks and await in_thread(watch.is_racing, game_id, viewer)

    async def join(self) -> None:
        self.topic = await hub().games.join(self.watcher, self._game, veiled=self._veiled)
        self.on_exit.callback(hub().games.leave, self.watcher, self.topic)
        if self._asks:
            self.topic.askers[self.watcher] = self._racing
            self.topic.send_chance([self.watcher])
        if self.asks_for(b"commentary"):
            self.topic.listening.add(self.watcher)
            self.topic.audience.add(self.watcher)
            hub().games.cheered(self.topic.id)

    def joined(self) -> None:
        if self.topic.crowd:
            self.topic.send_crowd([self.watcher])

    async def command(self, data: bytes) -> None:
        game = await commands.own_game(self.topic.id, self.visitor.admitted().id)
        try:
            state, repeat = await commands.submit(game, requests.parse_command(data))
        except Stale:
            # The sender is behind, and this process's topic may be why.
            hub().games.changed(game.id)
            raise
        if self.topic.state.seq < state.seq:
            await hub().games.catch_up([self.topic])
        elif repeat:
            self.topic.send_latest(self.watcher)


class BoardsSocket(Socket):
    """For a race's page: its odds and commentary, and whichever games it last asked for."""

    async def look_up(self) -> None:
        name = self.scope["url_route"]["kwargs"]["race"]
        self._race_id = (await in_thread(lifecycle.find, name)).id

    async def join(self) -> None:
        broadcast = hub().broadcasts.setdefault(self._race_id, Broadcast(self._race_id))
        broadcast.join(self.watcher)
        self.on_exit.callback(self._leave, broadcast)
        self._topics: dict[str, GameTopic] = {}
        self.on_exit.callback(self._keep_only, ())

    async def command(self, data: bytes) -> None:
        wanted = requests.parse(requests.Boards, data).watch
        self._keep_only(wanted)
        for game_id in set(wanted) - self._topics.keys():
            Visitor(None, self.visitor.address).spend(limits.REQUESTS)
            async with hub().gate.passed(first=False):
                game, veiled = await in_thread(watch.to_follow, game_id, self.visitor.id)
            topic = self._topics[game_id] = await hub().games.join(
                self.watcher, game, veiled=veiled
            )
            topic.askers[self.watcher] = game.player_id == self.visitor.id
            topic.send_chance([self.watcher])
            topic.audience.add(self.watcher)
            hub().games.cheered(game_id)
        self.send_clock()

    def _leave(self, broadcast: Broadcast) -> None:
        broadcast.watchers.discard(self.watcher)
        if not broadcast.watchers:
            del hub().broadcasts[broadcast.race_id]

    def _keep_only(self, games: Collection[str]) -> None:
        for game_id in self._topics.keys() - games:
            hub().games.leave(self.watcher, self._topics.pop(game_id))


class RaceSocket(Socket):
    async def join(self) -> None:
        follower = self.follower()
        races, name = hub().races, self.scope["url_route"]["kwargs"]["race"]
        race_id = name if name in races else (await in_thread(lifecycle.settled, name)).id
        if race_id not in races:
            races[race_id] = RaceTopic(race_id)
        self.on_exit.callback(self._leave, races[race_id], follower)
        await races[race_id].join(follower)

    def follower(self) -> Follower:
        return Follower(self.watcher)

    def _leave(self, topic: RaceTopic, follower: Follower) -> None:
        topic.leave(follower)
        if not topic.followers:
            del hub().races[topic.field.race_id]


class RacePageSocket(RaceSocket):
    """For the site's own pages: only the rows that one shows, and its viewer's own."""

    async def look_up(self) -> None:
        beside = self.visitor.id and "game" in self.scope["url_route"]["kwargs"]
        self._friends = await in_thread(following.ids, self.visitor.id) if beside else set()

    def follower(self) -> Follower:
        route = self.scope["url_route"]["kwargs"]
        rows = int(route.get("rows", 0))
        return Page(self.watcher, rows, route.get("game"), friends=self._friends)


class LobbySocket(Socket):
    def feed(self) -> Feed:
        return hub().lobby

    async def join(self) -> None:
        self.on_exit.callback(self.feed().leave, self.watcher)
        await self.feed().join(self.watcher)


class RoomSocket(LobbySocket):
    """For the watch room."""

    def feed(self) -> Feed:
        return hub().room


class TilesSocket(LobbySocket):
    """For the home page."""

    def feed(self) -> Feed:
        return hub().tiles


def _is_entrant(route: dict[str, str], viewer: str | None) -> bool:
    """Whether the socket is for the viewer's ranked table, or for a race that they wait for."""
    if "game" in route:
        return watch.is_racing(route["game"], viewer)
    return any(entry["race"] == route["race"] for entry in listing.awaited(viewer or ""))


def _count_out(address: str) -> None:
    metrics.SOCKETS.dec()
    hub().addresses[address] -= 1
    if not hub().addresses[address]:
        del hub().addresses[address]


_SOCKETS: dict[str, Any] = {
    r"^ws/v1/games/(?P<game>[^/]+)$": GameSocket,
    r"^ws/v1/races/(?P<race>[^/]+)/boards$": BoardsSocket,
    r"^ws/v1/races/(?P<race>[^/]+)$": RaceSocket,
    r"^ws/v1/races/(?P<race>[^/]+)/top/(?P<rows>10|100)$": RacePageSocket,
    r"^ws/v1/races/(?P<race>[^/]+)/beside/(?P<game>[A-Za-z0-9]{1,12})$": RacePageSocket,
    r"^ws/v1/lobby$": LobbySocket,
    r"^ws/v1/lobby/room$": RoomSocket,
    r"^ws/v1/lobby/tiles$": TilesSocket,
    r"": Socket,
}
routes: list[Any] = [re_path(route, socket.as_asgi()) for route, socket in _SOCKETS.items()]

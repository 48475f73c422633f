"""The lobby and the pages' tiles: topics that are read whole, and sent when they differ."""

import asyncio
import time
from collections.abc import Collection, Iterable

from cachetools import TTLCache

from games.db.connections import in_thread
from games.live.outlet import Wire
from games.live.throttle import Throttle
from games.live.tile_chances import View, with_chances
from games.live.watcher import Watcher
from games.messages.games import Lobby
from games.services import veil
from games.services.play import lobby

# What each viewer is to be sent, in order.
Issue = dict[veil.Viewer, list[Wire]]

# Up to this many watchers, a newcomer gets a read of their own rather than wait for the next.
_FEW = 50


class Feed:
    """One read serves all who watch, and all who are waiting for their first message."""

    REST: float

    def __init__(self) -> None:
        # When each had a first message out of turn, or else what it waits on for that message.
        self._watchers: dict[Watcher, float | asyncio.Event] = {}
        self._throttle = Throttle(self._refresh, self.REST)

    async def join(self, watcher: Watcher) -> None:
        """Returns once the watcher has been sent the topic as it is now."""
        greeted = self._watchers[watcher] = asyncio.Event()
        if len(self._watchers) > _FEW:
            self.changed()
            await greeted.wait()
        elif (wires := await self._first(watcher.player_id)) and not greeted.is_set():
            self._watchers[watcher] = time.monotonic()
            for wire in wires:
                watcher.outlet.update(wire)

    def leave(self, watcher: Watcher) -> None:
        self._watchers.pop(watcher, None)

    def changed(self) -> None:
        if self._watchers:
            self._throttle.nudge()

    async def _read(self, viewers: Collection[veil.Viewer]) -> Issue:
        raise NotImplementedError

    async def _first(self, viewer: veil.Viewer) -> list[Wire]:
        return (await self._read({viewer}))[viewer]

    async def _refresh(self) -> None:
        watchers = set(self._watchers)
        issue = await self._read({watcher.player_id for watcher in watchers}) if watchers else {}
        for watcher, greeted in self._watchers.items():
            too_soon = isinstance(greeted, float) and time.monotonic() - greeted < self.REST
            if too_soon or watcher not in watchers:
                self.changed()
                continue
            for wire in issue[watcher.player_id]:
                watcher.outlet.update(wire)
            if isinstance(greeted, asyncio.Event):
                greeted.set()


class LobbyFeed(Feed):
    REST = 1.0

    async def _read(self, viewers: Collection[veil.Viewer]) -> Issue:
        return await in_thread(lambda: _lobbies(lobby.views(lobby.games(), viewers)))


class RoomFeed(Feed):
    """The lobby with win chances, for the watch room."""

    REST = 1.0

    async def _read(self, viewers: Collection[veil.Viewer]) -> Issue:
        views = await in_thread(lambda: list(lobby.views(lobby.games(), viewers)))
        return await in_thread(_lobbies, await with_chances(views))


class TilesFeed(Feed):
    """Each tile is a message of its own type, so that only those that changed are sent."""

    REST = 3.0

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[str] = []
        self._for_nobody: TTLCache[None, list[Wire]] = TTLCache(1, ttl=self.REST)

    async def _first(self, viewer: veil.Viewer) -> list[Wire]:
        """A crowd of first visitors shares one reading, and the next issue brings them level."""
        if viewer is None and (wires := self._for_nobody.get(None)):
            self.changed()
            return wires
        return await super()._first(viewer)

    async def _read(self, viewers: Collection[veil.Viewer]) -> Issue:
        views = await in_thread(self._views, viewers)
        issue = Issue()
        for shown, audience in await with_chances(views):
            spots = [*shown, *[None] * lobby.TILES]
            wires = [Wire({"type": f"tile-{n}", "game": spots[n]}) for n in range(lobby.TILES)]
            issue |= dict.fromkeys(audience, wires)
        if None in issue and self._shown:
            self._for_nobody[None] = issue[None]
        return issue

    def _views(self, viewers: Collection[veil.Viewer]) -> list[View]:
        games = lobby.tiled(self._shown)
        self._shown = [game.id for game in games]
        # Boards that can be seen get the spots first.
        return [
            (sorted(shown, key=lambda game: not game["frame"]["board"])[: lobby.TILES], audience)
            for shown, audience in lobby.views(games, viewers)
        ]


def _lobbies(views: Iterable[View]) -> Issue:
    issue = Issue()
    for shown, audience in views:
        wires = [Wire(Lobby(type="lobby", games=list(shown)))]
        issue |= dict.fromkeys(audience, wires)
    return issue

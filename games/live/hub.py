"""The one hub of a process: it takes news from services and Redis to the topics being watched."""

import asyncio
import threading
from collections import Counter
from functools import cache

from django.conf import settings

from games.db.connections import in_thread
from games.live.broadcasts import Broadcast
from games.live.feeds import LobbyFeed, RoomFeed, TilesFeed
from games.live.game_topics import GameTopics
from games.live.gate import Gate
from games.live.race_topics import RaceTopic
from games.live.relay import Relay
from games.live.throttle import Throttle
from games.live.watcher import RECONNECT, Watcher
from games.runtime import bus, chores
from games.services.players import players

POLL_SECONDS = 2
# With thousands of sockets each kind of topic is slow to check, so they take turns.
_POLL_STEP = POLL_SECONDS / 4


class Hub:
    def __init__(self) -> None:
        self.games = GameTopics()
        self.races: dict[str, RaceTopic] = {}
        self.broadcasts: dict[str, Broadcast] = {}
        self.lobby, self.room, self.tiles = LobbyFeed(), RoomFeed(), TilesFeed()
        self.signed_in: set[Watcher] = set()
        # One fewer than the threads that query, which leaves one for moves and chores.
        self.gate = Gate(3)
        self.addresses = Counter[str]()
        self._access = Throttle(self._check_access, rest=0.25)
        self._relay = Relay(settings.REDIS_URL, self._changed) if settings.REDIS_URL else None
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._tasks = [
            asyncio.create_task(chores.every(_POLL_STEP, self._poll)),
            asyncio.create_task(chores.every(POLL_SECONDS, self._count_crowds)),
        ]
        if self._relay:
            self._tasks.append(asyncio.create_task(chores.every(1, self._relay.listen)))
        bus.listeners.append(self._hear)

    def stop(self) -> None:
        bus.listeners.remove(self._hear)
        for task in self._tasks:
            task.cancel()

    def _hear(self, item: bus.News) -> None:
        if threading.get_ident() != self._thread:
            self._loop.call_soon_threadsafe(self._hear, item)
            return
        if isinstance(item, bus.Moved):
            self.games.moved(item.game_id, item.states)
            self._lobbies_changed()
            topic = bus.game_topic(item.game_id)
        elif isinstance(item, bus.Scored):
            if race := self.races.get(item.race_id):
                race.scored(item.game_id, item.state)
            topic = bus.score_topic(item.race_id, item.game_id)
        else:
            self._changed(topic := item.topic)
        if self._relay:
            self._relay.tell(topic)

    def _changed(self, topic: str) -> None:
        match topic.split(":"):
            case ["game", game_id]:
                self.games.changed(game_id)
                self._lobbies_changed()
            case ["race", race_id] if race_id in self.races:
                self.races[race_id].changed()
            case ["score", race_id, game_id] if race_id in self.races:
                self.races[race_id].changed(game_id)
            case ["cheer", game_id]:
                self.games.cheered(game_id)
            case ["veil", race_id]:
                self.games.veil_changed(race_id)
                self._lobbies_changed()
            case [bus.LOBBY]:
                self._lobbies_changed()
            case [bus.ACCESS]:
                self._access.nudge()

    def _lobbies_changed(self) -> None:
        self.lobby.changed()
        self.room.changed()
        self.tiles.changed()

    async def _poll(self) -> None:
        """Take everything to have changed, in case a notice was lost."""
        self._lobbies_changed()
        await asyncio.sleep(_POLL_STEP)
        for race in self.races.values():
            race.changed()
        await asyncio.sleep(_POLL_STEP)
        self._access.nudge()
        await asyncio.sleep(_POLL_STEP)
        for topic in self.games.topics.values():
            self.games.changed(topic.id)
            if topic.veiled and topic.race_id:
                self.games.veil_changed(topic.race_id)

    async def _count_crowds(self) -> None:
        ours = self.games.crowds()
        self.games.show_crowds(self._relay.total_crowds(ours) if self._relay else ours)

    async def _check_access(self) -> None:
        watchers = [(watcher, watcher.player_id or "") for watcher in self.signed_in]
        if watchers:
            versions = await in_thread(players.access_versions, list({id for _, id in watchers}))
            for watcher, player_id in watchers:
                if versions.get(player_id) != watcher.access_version:
                    watcher.close(RECONNECT)


@cache
def hub() -> Hub:
    """This process's hub. Call it on the event loop."""
    return Hub()

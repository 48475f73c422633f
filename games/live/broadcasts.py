"""A race's odds and commentary going out, once a second, while anyone who may see them watches."""

import asyncio

from games.db.connections import guarded
from games.live.outlet import Wire
from games.live.throttle import Throttle
from games.live.watcher import Watcher
from games.services import veil
from games.services.broadcast import odds
from games.services.races import lifecycle

_REST = 1.0
_FAVOURITES = 6
# Thousands of sockets are written in turns, between which moves are read and stored.
_AT_A_TIME = 100


class Broadcast:
    def __init__(self, race_id: str) -> None:
        self.race_id = race_id
        self.watchers: set[Watcher] = set()
        self._throttle = Throttle(self._send, _REST)

    def join(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self._throttle.nudge()

    async def _send(self) -> None:
        if not self.watchers:
            return
        # The odds move with the clock, whether or not there is news.
        self._throttle.nudge()
        watchers = list(self.watchers)
        # A first reading can take a second, for which no thread that moves need may be held.
        viewers = {watcher.player_id for watcher in watchers}
        seeing, wires = await asyncio.to_thread(guarded, self._read, viewers)
        for at, watcher in enumerate(watchers, 1):
            if watcher.player_id in seeing and watcher in self.watchers:
                for wire in wires:
                    watcher.outlet.update(wire)
            if not at % _AT_A_TIME:
                await asyncio.sleep(0.001)

    def _read(self, viewers: set[veil.Viewer]) -> tuple[set[veil.Viewer], list[Wire]]:
        race = lifecycle.find(self.race_id)
        if not (seeing := viewers - veil.veiled(race, viewers)):
            return seeing, []
        latest = odds.latest(race)
        return seeing, [
            Wire({"type": "odds", "odds": latest.odds[:_FAVOURITES]}),
            Wire({"type": "commentary", "remarks": latest.remarks}),
        ]

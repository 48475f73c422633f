"""A race being watched in this process: its field, kept current from the news, and its sockets."""

import asyncio
from collections.abc import Iterable
from datetime import datetime

from games import clock
from games.db.connections import in_thread
from games.engine.game import State
from games.live.followers import TICK, Follower, Moment
from games.live.throttle import Throttle
from games.services.standings.field import Field

# Up to this many sockets, a newcomer has the whole field checked for its first message.
_FEW = 50
# A message's instants are cut to the millisecond, and a timer must not go off before the deal.
_ROUNDING = 0.002
# Thousands of sockets are written in turns, between which moves are read and stored.
_AT_A_TIME, _PAUSE = 30, 0.001


class RaceTopic:
    def __init__(self, race_id: str) -> None:
        self.field = Field(race_id)
        self.followers: set[Follower] = set()
        self._greeted: set[Follower] = set()
        # The games to read again, or None for all of them.
        self._stale: set[str] | None = None
        self._reading = asyncio.Lock()
        self._reader = Throttle(self._read, TICK)
        self._sender = Throttle(self._send_all, TICK)
        self._deal: asyncio.TimerHandle | None = None
        self._out_of_order = False

    async def join(self, follower: Follower) -> None:
        """Returns once it has been sent the race as it is now."""
        self.followers.add(follower)
        if len(self.followers) <= _FEW or self.field.heading() is None:
            self._stale = None
        elif self._stale is not None and follower.game:
            self._stale |= {follower.game} - self.field.runners.keys()
        await self._read(needed=False)
        self._greeted.add(follower)
        self._send(self._moment(), [follower])

    def leave(self, follower: Follower) -> None:
        self.followers.discard(follower)
        self._greeted.discard(follower)

    def changed(self, game: str | None = None) -> None:
        """One game is worth reading again, or else the whole race is."""
        if game is None:
            self._stale = None
        elif self._stale is not None:
            self._stale.add(game)
        self._reader.nudge()

    def scored(self, game: str, state: State) -> None:
        # The end of a game may be the end of the race.
        if not self.field.hear(game, state) or state.status != "playing":
            self.changed(game)
        self._out_of_order = True
        self._sender.nudge()

    async def _read(self, *, needed: bool = True) -> None:
        async with self._reading:
            if self._stale == set() and not needed:
                return
            stale, self._stale = self._stale, set()
            followed = [each.game for each in self.followers if each.game and self._may_lack(each)]
            reading = await in_thread(self.field.read, stale, followed)
            self.field.take(reading)
        if self._deal:
            self._deal.cancel()
        if reading.heading["state"] == "countdown" and (starts_at := reading.heading["starts_at"]):
            # The scheduler would deal within a second; this deals on the stroke.
            wait = (datetime.fromisoformat(starts_at) - clock.now()).total_seconds()
            self._deal = asyncio.get_running_loop().call_later(wait + _ROUNDING, self.changed)
        self._sender.nudge()

    def _may_lack(self, follower: Follower) -> bool:
        runner = self.field.runners.get(follower.game or "")
        return not (runner and runner.counts)

    async def _send_all(self) -> None:
        moment, followers = self._moment(), list(self._greeted)
        for start in range(0, len(followers), _AT_A_TIME):
            if start:
                await asyncio.sleep(_PAUSE)
            self._send(moment, self._greeted.intersection(followers[start : start + _AT_A_TIME]))

    def _moment(self) -> Moment | None:
        if self._out_of_order:
            self._out_of_order = False
            self.field.rank()
        heading = self.field.heading()
        return heading and Moment(self.field, heading)

    def _send(self, moment: Moment | None, followers: Iterable[Follower]) -> None:
        if moment and sum(follower.update(moment) for follower in followers):
            self._sender.nudge()

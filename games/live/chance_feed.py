"""The win chance of one watched game, worked out once for all who asked, and off the loop."""

from collections import deque
from collections.abc import Set as AbstractSet
from concurrent.futures import BrokenExecutor

from games.engine.errors import RateLimited
from games.engine.game import State
from games.live.outlet import Wire
from games.live.throttle import Throttle
from games.live.watcher import Watcher
from games.services.study import chances

# Past this many frames waiting, the oldest get no chance. `finish` sends up to 104 at once.
_BACKLOG = 128


class ChanceFeed:
    def __init__(self, game_id: str, seeing: AbstractSet[Watcher]) -> None:
        # For each, whether this is their own ranked game, whose chance waits until it has ended.
        self.askers: dict[Watcher, bool] = {}
        self._game_id, self._seeing = game_id, seeing
        self._waiting = deque[State](maxlen=_BACKLOG)
        self._queued = -1
        self._latest: tuple[int, Wire] | None = None
        self._worker = Throttle(self._work_out, rest=0.05)

    def advance(self, state: State) -> None:
        if state.seq > self._queued and any(self._may_see(each, state) for each in self.askers):
            self._queued = state.seq
            self._waiting.append(state)
            self._worker.nudge()

    def send_latest(self, watcher: Watcher, state: State) -> None:
        if watcher not in self.askers or not self._may_see(watcher, state):
            return
        if self._latest and self._latest[0] == state.seq:
            watcher.outlet.send(self._latest[1])
        else:
            self.advance(state)

    def _may_see(self, watcher: Watcher, state: State) -> bool:
        return watcher in self._seeing and not (self.askers[watcher] and state.status == "playing")

    async def _work_out(self) -> None:
        if not self.askers or not (states := list(self._waiting)):
            return
        try:
            percents = await chances.of_states(states)
        except (RateLimited, BrokenExecutor):
            # The worker was full or has died, and the game may never move again.
            self._worker.nudge()
            return
        while self._waiting and self._waiting[0].seq <= states[-1].seq:
            self._waiting.popleft()
        for state, percent in zip(states, percents, strict=True):
            wire = Wire(
                {"type": "chance", "game": self._game_id, "seq": state.seq, "percent": percent}
            )
            self._latest = state.seq, wire
            for watcher in self.askers:
                if self._may_see(watcher, state):
                    watcher.outlet.send(wire)

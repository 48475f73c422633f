"""A race followed event by event, for its odds and its commentary."""

import threading
from collections import Counter, deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import QuerySet

from games import clock
from games.broadcast import tasks
from games.broadcast.odds import Progress, progress_of
from games.broadcast.remarks import remarks
from games.engine.board import visible_board
from games.engine.cards import Card
from games.engine.events import Event
from games.engine.game import State, begin, evolve
from games.messages import games as shapes
from games.messages.broadcasts import RaceRemark
from games.models import Game, Race
from games.runtime import workers
from games.services.standings import standings
from games.store.games import load

_MILLISECOND = timedelta(milliseconds=1)

# Where everyone has their own clock, so many of the best games are followed, and of those running.
_BEST, _BEST_RUNNING = 12, 8
# Of a stretch that nobody watched, the odds are worked out this often at most, and this many times.
_STEP_MS, _STEPS = 1000, 40
# A move that was made this lately may not have been stored yet, and a remark cannot be taken back.
_IN_FLIGHT_MS = 250
# A new favourite is this many points ahead of the last, or of everyone if there was none.
_UPSET = 10
# In a field of more than `_FEW`, only the first few to do a thing are spoken of.
_FEW, _FIRST_FEW, _FIRST_WINS = 6, 3, 10
_REMARKS = 40


@dataclass
class _Followed:
    player: shapes.Player
    state: State
    # The instant at which its clock read zero, and the clock when its player joined.
    zero: datetime
    joined_ms: int
    coming: deque[Event] = field(default_factory=deque)
    remarks: list[RaceRemark] = field(default_factory=list)
    said: set[tuple[str, Card | None]] = field(default_factory=set)
    # With the win chance, as at some earlier event.
    judged: Progress | None = None

    @property
    def read_to(self) -> int:
        return self.coming[-1].seq if self.coming else self.state.seq


class Story:
    """Hold `lock` to use one that is shared. It reads the database only when told to."""

    def __init__(self, race: Race) -> None:
        self.race, self.lock = race, threading.Lock()
        self.elapsed_ms = 0
        # Whole percents by game, the favourite first.
        self.odds: dict[str, int] = {}
        self.games: dict[str, _Followed] = {}
        self._favourite = ""

    def read(self, race: Race) -> None:
        """Take in what has been stored."""
        self.race, rows = race, {row.id: row for row in _followed(race)}
        self.games = {game: it for game, it in self.games.items() if game in rows}
        read_to = {game: self.games[game].read_to if game in self.games else -1 for game in rows}
        behind = {game: seq for game, seq in read_to.items() if seq < rows[game].seq}
        for game, tail in load.tails(behind).items():
            row = rows[game]
            if tail.dealt:
                late_ms = max((row.created_at - row.started_at) // _MILLISECOND, 0)
                joined_ms = min([late_ms, *(event.elapsed_ms for event in tail.events[:1])])
                player = shapes.player(row.player)
                self.games[game] = _Followed(player, begin(tail.dealt), row.started_at, joined_ms)
            self.games[game].coming += tail.events
        for game, row in rows.items():
            self.games[game].player.update(shapes.player(row.player))
            self.games[game].zero = row.counts_from

    def latest_ms(self) -> int:
        """The race's clock, which stops with its last game."""
        lasts = [it.coming[-1] if it.coming else it.state for it in self.games.values()]
        latest = max((last.elapsed_ms for last in lasts), default=0)
        race = self.race
        if race.closed_at or race.own_clocks or not race.deals_at:
            return latest
        return max(latest, (clock.now() - race.deals_at) // _MILLISECOND - race.paused_ms)

    def last_move_ms(self) -> int:
        """Among the events still to be told. A time-out may come most of an hour later."""
        coming = (event for it in self.games.values() for event in it.coming)
        return max((event.elapsed_ms for event in coming if event.action != "timeout"), default=0)

    def catch_up(self) -> None:
        """To now, by steps if that is far, so that the commentary has each change of favourite."""
        start, end = self.elapsed_ms, self.last_move_ms()
        steps, now = min((end - start) // _STEP_MS, _STEPS), self.latest_ms()
        stops = [start + (end - start) * step // steps for step in range(1, steps)]
        for stop in () if self.race.own_clocks else (*stops, now - _IN_FLIGHT_MS):
            if stop > self.elapsed_ms:
                self.go_to(stop)
                self._name_favourite()
        self.go_to(now)

    def go_to(self, elapsed_ms: int) -> None:
        """Tell every event up to this reading of the clock, and no later one."""
        self.elapsed_ms = elapsed_ms
        for game, it in self.games.items():
            while it.coming and it.coming[0].elapsed_ms <= elapsed_ms:
                before, it.state = it.state, evolve(it.state, it.coming.popleft())
                for code, card, depth in remarks(before, it.state, it.said):
                    self._say(game, code, it.state.elapsed_ms, card, depth)
        if not self.race.own_clocks:
            self._judge()

    def commentary(self) -> list[RaceRemark]:
        """The latest remarks, oldest first."""
        every = [
            (it.zero + remark["elapsed_ms"] * _MILLISECOND, remark)
            for it in self.games.values()
            for remark in it.remarks
        ]
        kept, times = [], Counter[tuple[str, str | None]]()
        for _, remark in sorted(every, key=lambda pair: pair[0]):
            times[topic := (remark["code"], remark["card"])] += 1
            most = {"won": _FIRST_WINS, "favourite": len(every)}.get(remark["code"], _FIRST_FEW)
            if len(self.games) <= _FEW or times[topic] <= most:
                kept.append(remark)
        return kept[-_REMARKS:]

    def _judge(self) -> None:
        people = {
            game: it
            for game, it in self.games.items()
            if not it.player["bot"] and it.joined_ms <= self.elapsed_ms
        }
        games, moved = [], {}
        for at, it in enumerate(people.values()):
            if it.judged and it.judged.moves == it.state.seq:
                games.append(it.judged)
            else:
                games.append(progress_of(it.state, it.joined_ms))
                moved[at] = visible_board(it.state.position)
        shares: list[float] = []
        if games:
            limit_ms = self.race.time_limit_ms
            games, shares = workers.MOVES.run(tasks.judged, games, moved, self.elapsed_ms, limit_ms)
        for it, judged in zip(people.values(), games, strict=True):
            it.judged = judged
        by_share = sorted(zip(people, shares, strict=True), key=lambda pair: -pair[1])
        self.odds = {game: round(100 * share) for game, share in by_share}

    def _name_favourite(self) -> None:
        if len(self.odds) < 2:
            return
        (game, percent), (_, second), *_ = self.odds.items()
        playing = self.games[game].state.status == "playing"
        if playing and percent >= self.odds.get(self._favourite, second) + _UPSET:
            self._favourite = game
            self._say(game, "favourite", self.elapsed_ms, None, percent)

    def _say(self, game: str, code: str, ms: int, card: Card | None, figure: int | None) -> None:
        it = self.games[game]
        it.remarks.append(
            RaceRemark(
                code=code,
                game=game,
                seq=it.state.seq,
                elapsed_ms=ms,
                card=card,
                figure=figure,
                player=it.player,
            )
        )
        del it.remarks[:-_REMARKS]


def _followed(race: Race) -> list[Game]:
    games: QuerySet[Game] = standings.counted(race).select_related("player").defer("track")
    if not race.own_clocks:
        return list(games.order_by("id"))
    return [*games[:_BEST], *games.filter(deadline__isnull=False)[:_BEST_RUNNING]]

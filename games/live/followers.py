"""What each socket on a race is sent, and how often."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta

from games import clock
from games.live.outlet import Wire
from games.live.watcher import Watcher
from games.messages.frames import frame
from games.messages.races import Heading, Own, Standings
from games.services.standings import ghosts, standings
from games.services.standings.field import Field, Runner

TICK = 0.25
# A page's own row and ghosts go out this often, which keeps them under two seconds old.
_OWN_REST = 1.0
# A page's standings rest for as long as they take at this rate, up to `_LONGEST_REST`.
_BYTES_A_SECOND = 800
_LONGEST_REST = 2.0
# In a big field, a table keeps its choice of ghosts, and its count of entrants, this long.
_BIG_FIELD_REST = 10.0
_BIG_FIELD = 20

_MILLISECOND = timedelta(milliseconds=1)


class Moment:
    """The race as it stands, with what all its sockets can share."""

    def __init__(self, race: Field, heading: Heading) -> None:
        self.field, self._heading = race, heading
        self.now, self.instant = time.monotonic(), clock.now()
        self.stage = heading["state"], heading["starts_at"], heading["ends_at"], heading["host"]
        self.paused_ms = heading["paused_ms"]
        self.candidates = ghosts.candidates(race)
        self.big = len(self.candidates) > _BIG_FIELD
        self._tops: dict[int, Wire] = {}

    def top(self, rows: int) -> Wire:
        if rows not in self._tops:
            self._tops[rows] = Wire(Standings(**self._heading, rows=self.field.top(rows)))
        return self._tops[rows]


@dataclass(slots=True, eq=False)
class Follower:
    """The public socket, which gets the top hundred at most four times a second."""

    watcher: Watcher
    rows: int = standings.TOP
    # The game that a page is beside.
    game: str | None = None

    _standings_due: float = 0

    def update(self, moment: Moment) -> bool:
        """Send what has changed and is due. True if it should be asked again without news."""
        wire, outlet = moment.top(self.rows), self.watcher.outlet
        if moment.now >= self._standings_due and outlet.is_news(wire):
            self._standings_due = moment.now + self._rest(moment, wire)
            outlet.update(wire)
        if moment.field.rematch:
            outlet.update(Wire({"type": "rematch", "race": moment.field.rematch}))
        return outlet.is_news(wire)

    def _rest(self, moment: Moment, wire: Wire) -> float:
        return TICK


@dataclass(slots=True, eq=False)
class Page(Follower):
    """One of the site's pages, which also gets its viewer's row, and what goes beside its game."""

    # Those whom the viewer follows.
    friends: Collection[str] = ()
    _awaits_deal: bool = False
    _own_due: float = 0
    _version: int = 0
    _stage: object = None
    _rivals: list[str] = field(default_factory=list)
    _rivals_due: float = 0

    def update(self, moment: Moment) -> bool:
        race, viewer = moment.field, self.watcher.player_id
        mine, subject = race.runner_for(viewer), race.runners.get(self.game or "")
        part = mine.status if mine else bool(race.row_of(viewer))
        beside = subject and (subject.status, subject.paused_ms)
        if self._awaits_deal and mine and race.deal:
            self.watcher.outlet.send(Wire(frame(mine.game, race.deal)))
        self._awaits_deal = part is True
        # A deal, an ending, an outage or a change of host does not wait its turn.
        if (stage := (moment.stage, moment.paused_ms, part, beside)) != self._stage:
            self._stage, self._own_due, self._standings_due = stage, 0, 0
        if moment.now >= self._own_due:
            self._own_due, self._version = moment.now + _OWN_REST, race.version
            self.watcher.outlet.update(Wire(self._message(moment, subject)))
        # Ghosts move with the clock, whether or not there is news.
        moving = subject is not None and subject.status == "playing"
        return Follower.update(self, moment) or moving or self._version != race.version

    def _rest(self, moment: Moment, wire: Wire) -> float:
        if self.game and moment.big:
            return _BIG_FIELD_REST
        return min(len(wire.payload) / _BYTES_A_SECOND, _LONGEST_REST)

    def _message(self, moment: Moment, subject: Runner | None) -> Own:
        race = moment.field
        own = Own(type="own", you=race.row_of(self.watcher.player_id), ghosts=[], rows=[])
        if subject and subject.paused_ms:
            own["paused_ms"] = subject.paused_ms
        if subject and subject.set_aside and subject.player["id"] == self.watcher.player_id:
            own["set_aside"] = True
        if subject and subject.status != "playing":
            own["rows"] = ghosts.beside_result(race, subject)
        elif subject:
            clock_ms = (moment.instant - subject.counts_from) // _MILLISECOND
            if moment.now >= self._rivals_due or not moment.big:
                friends = filter(None, map(race.runner_for, self.friends))
                choice, who = dict.fromkeys([*moment.candidates, *friends]), subject.player["id"]
                chosen = ghosts.choose(choice, who, self.friends, clock_ms, subject.home)
                self._rivals = [runner.game for runner in chosen]
                self._rivals_due = moment.now + _BIG_FIELD_REST
            rivals = (race.runners[game] for game in self._rivals if game in race.runners)
            own["ghosts"] = [ghosts.ghost(runner, clock_ms) for runner in rivals]
        return own

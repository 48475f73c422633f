"""A race's field in memory, from which a process tells every socket how the race stands."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from weakref import WeakValueDictionary

from django.db.models import Q, QuerySet

from games.db.prepared import prepared
from games.engine.cards import parse_deck
from games.engine.events import Dealt
from games.engine.game import State, begin
from games.messages import games as shapes
from games.messages.races import Heading, Standing
from games.models import Game, Race
from games.services import veil
from games.services.races import friends, lifecycle
from games.services.standings import standings
from games.store.games.derived import summarise
from games.store.races.points import Places

_WHOSE = ("id", "player", "player__name", "ranked", "voided")
_SUMMARY = (*_WHOSE, "status", "home", "best_home", "paused_ms", "moved_at")

# The fields that this process's sockets keep current.
_watched: WeakValueDictionary[str, "Field"] = WeakValueDictionary()


@dataclass(slots=True, eq=False)
class Runner:
    """A game that counts, or an unranked one that somebody follows."""

    game: str
    player: shapes.Player
    counts: bool
    set_aside: bool
    counts_from: datetime
    paused_ms: int
    seq: int
    status: str
    elapsed_ms: int
    home: int
    # What the standings sort by: the most cards home, negated, and when it got there.
    score: tuple[int, int]
    points: list[list[int]]
    away: bool

    def summary(self) -> tuple[object, ...]:
        who = self.player["id"], self.player["name"]
        return *who, self.counts, self.status, self.home, -self.score[0], self.paused_ms, self.away


@dataclass
class Reading:
    """What the database had. `present` is every game of the field, after a look at them all."""

    heading: Heading
    rematch: str | None
    runners: list[Runner] = field(default_factory=list)
    entrants: list[Standing] = field(default_factory=list)
    present: Collection[str] | None = None
    # What every entrant of a race on one clock sees first.
    deal: State | None = None


class Field:
    """Change it on one thread. `read` may run on another meanwhile."""

    def __init__(self, race_id: str) -> None:
        self.race_id = race_id
        # Rises with each change to a row.
        self.version = 0
        self.rematch: str | None = None
        self.deal: State | None = None
        self._heading: Heading | None = None
        self.runners: dict[str, Runner] = {}
        self.order: list[Runner] = []
        self.people: list[Runner] = []
        self._entrants: list[Standing] = []
        self._by_player: dict[str, Runner] = {}
        self.places = Places([])
        _watched[race_id] = self

    def read(self, games: Collection[str] | None, followed: Collection[str]) -> Reading:
        """The race, and these games. With None, every game that differs from what is known."""
        race = lifecycle.settled(self.race_id)
        if not race.has_begun:
            entrants = standings.entrants(race)
            people = sum(not row["player"]["bot"] for row in entrants)
            heading = standings.heading_of(race, len(entrants), people)
            return Reading(heading, None, entrants=entrants)
        present = None
        if games is None or self._heading is None or self._heading["state"] != race.state:
            summaries = _rows(race.id, followed).values_list(*_SUMMARY)
            present = {
                game: (player, name, ranked and not voided, status, *rest, Game.away(status, moved))
                for game, player, name, ranked, voided, status, *rest, moved in summaries
            }
            known = {game: runner.summary() for game, runner in list(self.runners.items())}
            games = [game for game, summary in present.items() if known.get(game) != summary]
        changed = _games(race.id, followed, games)
        heading = standings.heading_of(race, 0, 0)
        rematch = friends.following(race)
        reading = Reading(
            heading, rematch.id if rematch else None, list(map(runner_of, changed)), present=present
        )
        if self._entrants:
            reading.deal = begin(Dealt(parse_deck(race.deck), undo_reveals=False))
        return reading

    def take(self, reading: Reading) -> None:
        self._heading, self.rematch = reading.heading, reading.rematch
        self.deal = self.deal or reading.deal
        self.version += self._entrants != reading.entrants
        self._entrants = reading.entrants
        gone = self.runners.keys() - reading.present if reading.present is not None else set()
        if not (gone or reading.runners):
            return
        for game in gone:
            del self.runners[game]
        for runner in reading.runners:
            known = self.runners.get(runner.game)
            if known and known.seq > runner.seq:
                # News overtook the reading.
                known.player, known.counts = runner.player, runner.counts
            else:
                self.runners[runner.game] = runner
        self.order = [runner for runner in self.runners.values() if runner.counts]
        self._by_player = {runner.player["id"]: runner for runner in self.order}
        self.rank()

    def hear(self, game: str, state: State) -> bool:
        """Take in a move of this process's. False if the game is not known yet."""
        runner = self.runners.get(game)
        if runner and runner.seq < state.seq:
            summary = summarise(state, runner.counts_from, runner.counts_from)
            runner.seq, runner.status, runner.home = state.seq, state.status, state.home
            runner.elapsed_ms, runner.points = state.elapsed_ms, summary.track
            runner.score, runner.away = (-summary.best_home, summary.best_ms), False
        return runner is not None

    def rank(self) -> None:
        """Put the field in order again after `hear`."""
        self.version += 1
        self.order = sorted(self.order, key=attrgetter("score", "game"))
        self.people = [runner for runner in self.order if not runner.player["bot"]]
        self.places = Places(runner.score for runner in self.people)

    def heading(self) -> Heading | None:
        """None until the first reading."""
        if self._heading is None or self._entrants:
            return self._heading
        return {**self._heading, "players": len(self.order), "people": len(self.people)}

    def top(self, count: int) -> list[Standing]:
        return self._entrants[:count] or [self.row(runner) for runner in self.order[:count]]

    def runner_for(self, viewer: veil.Viewer) -> Runner | None:
        return self._by_player.get(viewer or "")

    def row_of(self, viewer: veil.Viewer) -> Standing | None:
        if runner := self.runner_for(viewer):
            return self.row(runner)
        return next((row for row in self._entrants if row["player"]["id"] == viewer), None)

    def row(self, runner: Runner) -> Standing:
        row: Standing = {
            "place": None if runner.player["bot"] else self.places.of(runner.score),
            "player": runner.player,
            "game": runner.game,
            "status": runner.status,
            "home": -runner.score[0],
            "time_ms": runner.score[1],
        }
        return standings.marked(row, away=runner.away)


def in_order(race: Race) -> list[Runner]:
    """The games that count. A big field is slow to read, so a watched one is used as it is."""
    if (known := _watched.get(race.id)) and len(known.order) > standings.TOP:
        return known.order
    return list(map(runner_of, standings.counted(race).select_related("player")))


def runner_of(game: Game) -> Runner:
    return Runner(
        game=game.id,
        player=shapes.player(game.player),
        counts=game.ranked and not game.voided,
        set_aside=bool(game.set_aside),
        counts_from=game.counts_from,
        paused_ms=game.paused_ms,
        seq=game.seq,
        status=game.status,
        elapsed_ms=game.elapsed_ms,
        home=game.home,
        score=(-game.best_home, game.best_ms),
        points=game.track,
        away=game.is_away,
    )


@prepared
def _games(race_id: str, followed: Collection[str], games: Collection[str]) -> QuerySet[Game]:
    return _rows(race_id, followed).filter(id__in=games).select_related("player")


def _rows(race_id: str, followed: Collection[str]) -> QuerySet[Game]:
    return Game.objects.filter(Q(ranked=True, voided=False) | Q(id__in=followed), race=race_id)

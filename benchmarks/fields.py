"""Simulated races: honest fields, and a stand-in for the table in which holders are stored."""

from bisect import bisect, insort
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from benchmarks.hands import Hand, events_of
from benchmarks.simulated import CASUAL, random_number
from benchmarks.styles import Habits, Line, casual_line, habitual_line, skilled_line, some_habits
from games.engine.cards import DECK_SIZE
from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.moves import HOME, MOVES
from games.engine.position import Position, deal
from games.referee.holders import Holder, game_holders, kept, line_holders
from games.referee.lines import known_lines
from games.referee.plays import Play
from games.referee.verdict import Field, Trace, Verdict, judge, trace_of
from games.solver.difficulty import wins_play
from games.solver.grades import PLAYS, target_for_grade
from games.solver.search import solve

DAY_MS = 24 * 3_600_000
STYLES = ("casual", "roving", "set", "alike", "twin", "good", "expert")
HANDS = ("steady", "quick", "typist", "undoing", "cut off")


class Daily(NamedTuple):
    grade: str
    dealt: Dealt
    start: Position
    lines: dict[str, Line]
    holders: list[Holder]


class Game(NamedTuple):
    id: str
    style: str
    hand: str
    line: Line
    started_ms: int
    ended_ms: int
    # Dated by the wall clock.
    trace: Trace
    ranked: bool = True

    @property
    def won(self) -> bool:
        return wins(self.line)

    def later(self, id: str, by_ms: int) -> "Game":
        """The same game, played by someone else."""
        return self._replace(
            id=id,
            started_ms=self.started_ms + by_ms,
            ended_ms=self.ended_ms + by_ms,
            trace=self.trace.dated(lambda play: play.at_ms + by_ms),
        )


class Table:
    """Stores holders by `kept` alone and reads them only by key, and gives games only by id."""

    def __init__(self, holders: Iterable[Holder] = (), starts: Iterable[int] = ()) -> None:
        self.rows: dict[int, list[Holder]] = {}
        self.games: dict[str, Game] = {}
        # When each of the field's games began.
        self.starts = sorted(starts)
        self.games_read = 0
        self.store(holders)

    def store(self, holders: Iterable[Holder]) -> None:
        for holder in holders:
            self.rows[holder.key] = kept([*self.rows.get(holder.key, ()), holder])

    def read(self, game: Game) -> list[Holder]:
        return [holder for mark in game.trace.marks for holder in self.rows.get(mark.key, ())]

    def plays(self, id: str) -> tuple[Play, ...]:
        self.games_read += 1
        return self.games[id].trace.plays

    def judge(self, game: Game) -> Verdict:
        others = bisect(self.starts, game.ended_ms) - (game.id in self.games)
        return judge(game.id, game.trace, Field(self.read(game), others, self.plays))

    def enter(self, game: Game) -> Verdict:
        verdict = self.judge(game)
        if game.id not in self.games:
            insort(self.starts, game.started_ms)
        self.games[game.id] = game
        self.store(game_holders(game.id, game.trace.marks, game.ranked and verdict.clear))
        return verdict


def run_race(table: Table, games: list[Game]) -> list[tuple[Verdict, Verdict]]:
    """Each game's verdict when it ends, and at the close."""
    first = {game.id: table.enter(game) for game in sorted(games, key=lambda game: game.ended_ms)}
    verdicts = []
    for game in games:
        close = table.judge(game)
        if close.clear != first[game.id].clear:
            table.enter(game)
        verdicts.append((first[game.id], close))
    return verdicts


def wins(line: Line) -> bool:
    return sum(move.target == HOME for move in line) == DECK_SIZE


def find_daily(grade: str, random: Random) -> Daily:
    """Graded as a daily is, but with no clock, so that a seed always gives the same deal."""
    band = target_for_grade(grade)
    while True:
        deck = deck_of(random_number(random))
        start, won = deal(deck), 0
        for played in range(1, PLAYS + 1):
            won += wins_play(start, played - 1)
            # Most deals are easy, so one that begins with wins is a poor bet for another grade.
            unpromising = grade != "easy" and won == played == 2
            if unpromising or won > band.most or won + PLAYS - played < band.fewest:
                break
        else:
            if stored := solve(start, 3600, 10_000).line:
                named = known_lines(deck, stored)
                lines = {name: [MOVES[move] for move in line] for name, line in named.items()}
                dealt = Dealt(deck, undo_reveals=False)
                return Daily(grade, dealt, start, lines, line_holders(deck, stored))


def game_of(
    daily: Daily, id: str, style: str, hand: str, line: Line, started_ms: int, events: list[Event]
) -> Game:
    ended_ms = started_ms + events[-1].elapsed_ms
    trace = trace_of(daily.dealt, events).dated(lambda play: started_ms + play.at_ms)
    return Game(id, style, hand, line, started_ms, ended_ms, trace)


def honest_field(
    daily: Daily, styles: Iterable[str], size: int, random: Random, span_ms: int = DAY_MS
) -> Iterator[Game]:
    """The players take the styles in turn, and start at any time within the span."""
    shared = some_habits(random, overlooks=0)
    for number, style in enumerate(islice(cycle(styles), size)):
        line = honest_line(daily.start, style, shared, random)
        name = random.choice(HANDS)
        events = events_of(daily.start, line, _hand(name, random), random)
        started_ms = DAY_MS + random.randrange(span_ms)
        yield game_of(daily, f"game {number}", style, name, line, started_ms, events)


def honest_line(start: Position, style: str, shared: Habits, random: Random) -> Line:
    """docs/referee.md describes the styles."""
    if style == "casual":
        return casual_line(start, random)
    if style == "sloppy":
        return habitual_line(start, random, shared._replace(overlooks=random.uniform(0.01, 0.3)))
    if whim := {"good": 30, "expert": 10, "machine": 3}.get(style):
        return skilled_line(start, random, whim)
    habits = shared if style in ("alike", "twin") else some_habits(random, CASUAL)
    if style in ("roving", "alike"):
        habits = habits._replace(glance="anywhere")
    return habitual_line(start, random, habits)


def _hand(name: str, random: Random) -> Hand:
    steady = Hand(random.uniform(1200, 4000), finishes=random.random() < 0.8)
    typist = Hand(random.uniform(550, 800), quick=True)
    return {
        "steady": steady,
        "quick": Hand(random.uniform(800, 1500), quick=True),
        "typist": typist,
        "undoing": steady._replace(detours=0.05),
        "cut off": typist._replace(outages=0.03),
    }[name]

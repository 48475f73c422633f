"""Simulated races: honest fields, and a stand-in for the table in which holders are stored."""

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
from games.referee.verdict import Trace, Verdict, judge, trace_of
from games.solver.difficulty import PLAYS, target_for_grade, wins_play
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
    trace: Trace
    ranked: bool = True

    @property
    def won(self) -> bool:
        return wins(self.line)


class Table:
    """Stores by `kept` alone, and is read only by key."""

    def __init__(self, holders: Iterable[Holder] = ()) -> None:
        self.rows: dict[int, list[Holder]] = {}
        self.store(holders)

    def store(self, holders: Iterable[Holder]) -> None:
        for holder in holders:
            self.rows[holder.key] = kept([*self.rows.get(holder.key, ()), holder])

    def read(self, game: Game) -> list[Holder]:
        return [holder for mark in game.trace.marks for holder in self.rows.get(mark.key, ())]

    def judge(self, game: Game) -> Verdict:
        return judge(game.id, game.started_ms, game.trace, self.read(game))

    def enter(self, game: Game) -> Verdict:
        verdict = self.judge(game)
        witness = game.ranked and verdict.clear
        self.store(game_holders(game.id, game.started_ms, game.trace.marks, witness))
        return verdict

    def copy(self) -> "Table":
        table = Table()
        table.rows = dict(self.rows)
        return table


def run_race(table: Table, games: list[Game]) -> list[tuple[Verdict, Verdict]]:
    """Each game's verdict when it ends, and at the close."""
    first = {game.id: table.enter(game) for game in sorted(games, key=lambda game: game.ended_ms)}
    # Being clear does not depend on witnesses, so one round settles who they are.
    for game in games:
        if first[game.id].clear and not table.judge(game).clear:
            table.enter(game)
    return [(first[game.id], table.judge(game)) for game in games]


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
    return Game(id, style, hand, line, started_ms, ended_ms, trace_of(daily.dealt, events))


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

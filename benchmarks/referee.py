"""Measures the referee on simulated honest fields, copies and scripts. See docs/referee.md."""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean, median
from time import process_time

from benchmarks.disguises import other_columns, swapped, until_turn
from benchmarks.fields import (
    DAY_MS,
    HANDS,
    STYLES,
    Daily,
    Game,
    Table,
    find_daily,
    game_of,
    honest_field,
    run_race,
    wins,
)
from benchmarks.hands import Hand, events_of, shadow_of
from benchmarks.styles import Line
from games.engine.events import Event
from games.engine.moves import HOME
from games.referee.verdict import Verdict, trace_of
from games.solver.grades import GRADES

DISGUISES = ("exact", "columns", "swaps", "detours", "all")
PARTS = ("90 home", "63 turns", "48 turns")

# For each grade: how many fields, of what size, and in what styles. With the next, 20,000 games.
_FIELDS = [
    (1, 2000, STYLES),
    *[(1, 300, (style,)) for style in STYLES],
    (6, 200, STYLES),
    (20, 30, STYLES),
    *[(10, size, (style,)) for style in STYLES for size in (2, 3)],
]
_LAST_FIELDS = [(1, 1250, ("expert", "good"))]
_DEALS = 20
# Five sources with equal weight. The second pool adds what an honest player may repeat exactly.
_POOLS = {
    "pooled": ("bot line", "wins, ranked", "wins, unranked"),
    "pooled, with habit": ("bot line, all", "all wins, ranked", "all wins, unranked"),
}
# The guesses of each game that shadows a live one: one likely move each, or all of them.
_SHADOWS = [*[slice(at, at + 1) for at in range(4)], slice(None)]

Tally = defaultdict[tuple[str, str], list[bool]]


class Findings:
    def __init__(self) -> None:
        self.honest: list[tuple[tuple[str, ...], Verdict, Verdict]] = []
        self.wins_ms: list[int] = []
        self.marks: list[int] = []
        self.copies: Tally = defaultdict(list)
        self.scripts: defaultdict[str, list[bool]] = defaultdict(list)
        self.costs: list[tuple[str, list[tuple[float, float, float]]]] = []
        self.named: list[bool] = []
        self.sources_accused = 0
        self.shadowed: list[Verdict] = []


def measure_field(daily: Daily, games: list[Game], found: Findings) -> Table:
    table = Table(daily.holders)
    size = "2 or 3" if len(games) <= 3 else "up to 300" if len(games) <= 300 else "over 300"
    for game, verdicts in zip(games, run_race(table, games), strict=True):
        found.honest.append((("all", game.style, game.hand, daily.grade, size), *verdicts))
        found.marks.append(len(game.trace.marks))
        if game.won:
            found.wins_ms.append(game.ended_ms - game.started_ms)
    return table


def copy_of(daily: Daily, line: Line, disguise: str, random: Random) -> Game:
    """Every copy is played at a human pace, so that only its moves can give it away."""
    if disguise in ("columns", "all"):
        line = other_columns(daily.start, line, random)
    if disguise in ("swaps", "all"):
        line = swapped(daily.start, line, random, 0.3)
    hand = Hand(random.uniform(1200, 4000), detours=0.1 if disguise in ("detours", "all") else 0)
    events = events_of(daily.start, line, hand, random)
    return game_of(daily, "copy", "copy", "steady", line, 3 * DAY_MS, events)


def copies_of(daily: Daily, line: Line, random: Random) -> dict[str, Game]:
    parts = (_short_of_win(line), until_turn(line, 63), until_turn(line, 48))
    return {
        **{name: copy_of(daily, line, name, random) for name in DISGUISES},
        **{name: copy_of(daily, it, "all", random) for name, it in zip(PARTS, parts, strict=True)},
    }


def judge_copies(
    copies: dict[str, Game], table: Table, labels: list[str], found: Findings
) -> list[Verdict]:
    verdicts = {column: table.judge(copy) for column, copy in copies.items()}
    for label in labels:
        for column, verdict in verdicts.items():
            found.copies[label, column].append(verdict.reason == "copied")
        found.copies[label, "or near"].append(not verdicts["all"].clear)
    return list(verdicts.values())


def measure_line_copies(daily: Daily, random: Random, found: Findings) -> None:
    for name, line in daily.lines.items():
        labels = [f"{name} line" if wins(line) else f"{name} line, lost"]
        labels += ["bot line, all"] if name == "bot" else []
        judge_copies(copies_of(daily, line, random), Table(daily.holders), labels, found)


def measure_game_copies(
    daily: Daily, games: list[Game], table: Table, random: Random, found: Findings
) -> None:
    """Copies one win of each style: from its field, as an unranked game, and while it is played."""
    for style, game in {game.style: game for game in games if game.won}.items():
        copies = copies_of(daily, game.line, random)
        groups = ["all wins"] if style == "twin" else ["all wins", "wins"]
        labels = [f"win: {style}", *[f"{group}, ranked" for group in groups]]
        verdicts = judge_copies(copies, table, labels, found)
        found.named += [verdict.source == game.id for verdict in verdicts if verdict.reason]

        # No other game holds a mark, but the field is as large.
        alone = Table(daily.holders, table.starts)
        alone.enter(game._replace(ranked=False))
        judge_copies(copies, alone, [f"{group}, unranked" for group in groups], found)

        # Three seconds behind at every move, and yet judged first.
        live, follower = Table(daily.holders, table.starts), game.later("copy", 3000)
        live.enter(follower)
        found.sources_accused += live.enter(game).reason is not None
        for label in labels:
            found.copies[label, "live"].append(live.judge(follower).reason == "copied")


def measure_shadows(daily: Daily, games: list[Game], random: Random, found: Findings) -> None:
    """Tries to frame one winner of each style."""
    for line in {game.style: game.line for game in games if game.won}.values():
        events, table = events_of(daily.start, line, Hand(2000), random), Table(daily.holders)
        for guesses in _SHADOWS:
            shadow = shadow_of(daily.start, events, guesses)
            table.enter(
                game_of(daily, str(guesses), "", "", line, DAY_MS, shadow)._replace(ranked=False)
            )
        found.shadowed.append(table.judge(game_of(daily, "live", "", "", line, DAY_MS, events)))


def _short_of_win(line: Line) -> Line:
    homes = [at for at, move in enumerate(line) if move.target == HOME]
    return line[: homes[90]] if len(homes) > 90 else line


def scripts(daily: Daily, random: Random) -> Iterator[tuple[str, list[Event]]]:
    def in_three_seconds(line: Line, idle_ms: int = 0) -> list[Event]:
        events = events_of(daily.start, line, Hand(3000 / len(line), finishes=False), random)
        scale = 3000 / events[-1].elapsed_ms
        return [e._replace(elapsed_ms=idle_ms + int(e.elapsed_ms * scale)) for e in events]

    line = daily.lines["stored"]
    yield "wins in 3 s", (events := in_three_seconds(line))
    yield "waits before the last move", [*events[:-1], events[-1]._replace(elapsed_ms=300_000)]
    yield "resigns with 90 home", in_three_seconds(_short_of_win(line))
    yield "idles for 80 s first", in_three_seconds(line, 80_000)


def measure_cost(daily: Daily, games: list[Game]) -> list[tuple[float, float, float]]:
    """Holders read, ms to judge and games traced, for the same 200 in fields of 200 and of all."""
    judged, tables = games[:200], [Table(daily.holders), Table(daily.holders)]
    run_race(tables[0], judged)
    run_race(tables[1], games)

    def once(table: Table) -> float:
        began = process_time()
        for game in judged:
            table.judge(game)
        return (process_time() - began) * 1000 / len(judged)

    costs = []
    for table in tables:
        ms = min(once(table) for _ in range(5))
        table.games_read = 0
        holders = fmean(len(table.read(game)) for game in judged)
        once(table)
        costs.append((holders, ms, 1 + table.games_read / len(judged)))
    return costs


def measure(seed: str, scale: float) -> Findings:
    found = Findings()
    for grade in GRADES:
        random = Random(f"{seed} {grade}")
        dailies = [find_daily(grade, random) for _ in range(max(2, round(_DEALS * scale)))]
        played = 0
        for count, size, styles in _FIELDS + (_LAST_FIELDS if grade == "medium" else []):
            for _ in range(max(1, round(count * scale))):
                daily = dailies[played % len(dailies)]
                played += 1
                # Small fields race on one clock, so their games overlap.
                span_ms = DAY_MS if size > 30 else 1
                entrants = size if size <= 30 or count > 1 else round(size * scale)
                games = list(honest_field(daily, styles, entrants, random, span_ms))
                table = measure_field(daily, games, found)
                if styles == STYLES:
                    measure_game_copies(daily, games, table, random, found)
                if size == 200:
                    measure_shadows(daily, games, random, found)
                if size == 2000:
                    found.costs.append((grade, measure_cost(daily, games)))
        for daily in dailies:
            measure_line_copies(daily, random, found)
            for name, events in scripts(daily, random):
                game = game_of(daily, "script", "script", "script", [], DAY_MS, events)
                found.scripts[name].append(Table().judge(game).reason == "too_fast")
    return found


def report(found: Findings) -> bool:
    print("Honest games: set aside and near, at the end / at the close; highest share of a limit")
    for group in ("all", *STYLES, *HANDS, *GRADES, "2 or 3", "up to 300", "over 300"):
        if pairs := [verdicts for groups, *verdicts in found.honest if group in groups]:
            ends, closes = zip(*pairs, strict=True)
            aside = " / ".join(str(sum(bool(v.reason) for v in each)) for each in (ends, closes))
            near = " / ".join(str(sum(v.near for v in each)) for each in (ends, closes))
            likeness = max(v.evidence.likeness for v in ends + closes)
            haste = max(v.evidence.haste for v in ends)
            print(f"  {group:10}{len(pairs):6}  aside {aside}  near {near:9}", end="")
            print(f"  likeness {likeness:.2f}  haste {haste:.2f}")
    print(f"  {len(found.wins_ms)} won, the fastest in {min(found.wins_ms) / 1000:.0f} s")
    print(f"  marks: median {median(found.marks):.0f}, most {max(found.marks)}")

    columns = (*DISGUISES, "or near", *PARTS, "live")
    print(f"Copies set aside\n  {'':18}{'each':>5}", *[f"{name:>9}" for name in columns])
    for label in sorted({label for label, _ in found.copies}):
        tallies = [found.copies.get((label, column)) for column in columns]
        shares = [f"{fmean(tally):9.1%}" if tally else " " * 9 for tally in tallies]
        print(f"  {label:18}{len(found.copies[label, 'exact']):5}", *shares)
    for label, sources in _POOLS.items():
        pool = ("stored line", "solver line", *sources)
        means = [fmean(fmean(found.copies[it, name]) for it in pool) for name in columns[:-1]]
        print(f"  {label:23}", *[f"{mean:9.1%}" for mean in means])
    print(f"  the very game copied is named for {fmean(found.named):.1%} of those set aside")
    print(f"  games set aside because they were followed: {found.sources_accused}")
    framed, close = sum(bool(v.reason) for v in found.shadowed), sum(v.near for v in found.shadowed)
    highest = max(v.evidence.likeness for v in found.shadowed)
    print(f"Shadowed wins: {framed} of {len(found.shadowed)} set aside, {close} near, {highest=}")
    for name, caught in found.scripts.items():
        print(f"A script that {name}: {sum(caught)} of {len(caught)} too fast")
    for grade, costs in found.costs:
        each = [
            f"{rows:.0f} holders, {ms:.2f} ms, {traced:.2f} traces" for rows, ms, traced in costs
        ]
        print(f"Judging, {grade}: {each[0]} in a field of 200; {each[1]} in the largest")
    return not any(end.reason or close.reason for _, end, close in found.honest)


def measure_limits(seed: str) -> None:
    """The cost of a trace, and players who are very like a program, or alike but careless."""
    random = Random(f"{seed} limits")
    verdicts: dict[str, list[Verdict]] = {"machine": [], "sloppy": []}
    times = []
    for grade in GRADES * 3:
        daily = find_daily(grade, random)
        for style, closes in verdicts.items():
            games = list(honest_field(daily, [style], 50, random))
            closes += [close for _, close in run_race(Table(daily.holders), games)]
        events = events_of(daily.start, daily.lines["stored"], Hand(2000), random)
        began = process_time()
        trace_of(daily.dealt, events)
        times.append((process_time() - began) * 1000)
    for style, closes in verdicts.items():
        aside, near = sum(bool(v.reason) for v in closes), sum(v.near for v in closes)
        highest = max(v.evidence.likeness for v in closes)
        print(f"Fields of 50, {style}: {aside} of {len(closes)} set aside, {near} near, {highest=}")
    print(f"Tracing a win: median {median(times):.0f} ms, at most {max(times):.0f} ms")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="report 5", help="fit on any other than the default")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full run")
    options = parser.parse_args()
    fair = report(measure(options.seed, options.scale))
    measure_limits(options.seed)
    print(f"{process_time():.0f} s of CPU")
    sys.exit(0 if fair else "An honest game was set aside.")


if __name__ == "__main__":
    main()

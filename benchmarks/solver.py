"""Measures the solver, the honest bot, the review and grading, on seeded deals, in CPU time."""

import platform
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import islice
from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import mean, median, quantiles
from time import process_time

from games.engine.board import visible_board
from games.engine.deals import LAST_DEAL, deck_of
from games.engine.events import Command, Dealt, Event
from games.engine.game import State, begin, decide, evolve, fold
from games.solver import difficulty, grades
from games.solver.bot import advise
from games.solver.review import review
from games.solver.search import solve

Game = tuple[Dealt, list[Event]]

SOLVE_SECONDS, REVIEW_SECONDS, FIND_SECONDS = 2.0, 3.0, 2.5
PARTS = ("solve", "bot", "review", "grade")


def deal_numbers(seed: str) -> Iterator[str]:
    random = Random(seed)
    while True:
        yield str(random.randrange(10**19, LAST_DEAL))


def act(state: State, action: str) -> tuple[State, Event]:
    """Play as the server would, which raises if the move is illegal."""
    (event,) = decide(state, Command(state.seq, action), 0)
    return evolve(state, event), event


def check_wins(state: State, line: Iterable[str]) -> None:
    for move in line:
        state, _ = act(state, move)
    if state.status != "won":
        sys.exit(f"A line that should win does not, on the deck {' '.join(state.dealt.deck)}")


def measure_solver(numbers: Iterable[str]) -> bool:
    verdicts: Counter[str] = Counter()
    times, lengths, in_time = [], [], 0
    for number in numbers:
        state = begin(Dealt(deck_of(number)))
        started = process_time()
        solution = solve(state.position, SOLVE_SECONDS)
        times.append(process_time() - started)
        verdicts[solution.verdict] += 1
        if solution.verdict == "won":
            check_wins(state, solution.line)
            lengths.append(len(solution.line))
            in_time += times[-1] <= SOLVE_SECONDS
    print(f"Solver: {in_time} of {len(times)} won within {SOLVE_SECONDS} s; {dict(verdicts)}")
    print(f"  time: {spread(times)}")
    print(f"  line: median {median(lengths):.0f} moves, longest {max(lengths)}; all replayed")
    return in_time >= 0.995 * len(times) and median(times) < 0.05 and median(lengths) <= 270


@cache
def bot_game(number: str) -> tuple[State, list[Event], list[float]]:
    """With the time that each move took."""
    state, events, times = begin(Dealt(deck_of(number))), [], []
    while state.status == "playing":
        board, started = visible_board(state.position), process_time()
        advice = advise(board)
        times.append(process_time() - started)
        state, event = act(state, advice.move if advice else "resign")
        events.append(event)
    return state, events, times


def measure_bot(numbers: Iterable[str]) -> bool:
    games = list(map(bot_game, numbers))
    won = [state.status == "won" for state, _, _ in games]
    print(f"Bot: {sum(won)} of {len(won)} won")
    print(f"  a move: {spread([each for _, _, times in games for each in times])}")
    return mean(won) >= 0.9


def lost_games(numbers: Iterable[str]) -> Iterator[Game]:
    for number in numbers:
        state, events, _ = bot_game(number)
        if state.status != "won":
            yield state.dealt, events


def measure_review(games: Iterable[Game]) -> bool:
    times, ranges, exact, lost_deals, no_win = [], [], 0, 0, 0
    for dealt, events in games:
        started = process_time()
        found = review(dealt, events, REVIEW_SECONDS)
        times.append(process_time() - started)
        if found.winnable_until is None or found.winning_line is None:
            lost_deals += found.lost_from == 0
            no_win += found.lost_from != 0
            continue
        check_wins(fold(dealt, events[: found.winnable_until]), found.winning_line)
        moves = (found.lost_from or len(events)) - found.winnable_until
        if moves == 1 and found.lost_from and times[-1] <= REVIEW_SECONDS:
            exact += 1
        else:
            ranges.append(moves)
    print(f"Review: the losing move named in {exact} of {len(times)} lost games")
    if ranges:
        print(f"  a range in {len(ranges)}: median {median(ranges):.0f} moves, most {max(ranges)}")
    print(f"  lost from the deal: {lost_deals}; no win found and the deal undecided: {no_win}")
    print(f"  time: {spread(times)}")
    return exact >= 0.75 * len(times)


def measure_grading(numbers: Iterator[str], tries: int) -> bool:
    print(f"Finding a deal in {FIND_SECONDS} s:")
    targets = {grade: grades.target_for_grade(grade) for grade in grades.GRADES}
    for day, name in enumerate(("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")):
        targets[name] = grades.target_for_weekday(day)
    right = 0
    for name, band in targets.items():
        times, in_band, in_grade = [], 0, 0
        for _ in range(tries):
            started = process_time()
            found = difficulty.find_deal(band, FIND_SECONDS, numbers)
            times.append(process_time() - started)
            check_wins(begin(Dealt(deck_of(found.number))), found.line)
            in_band += band.fewest <= round(found.win_rate * grades.PLAYS) <= band.most
            in_grade += found.grade == grades.grade_of(band.fewest / grades.PLAYS)
        right += in_grade
        print(
            f"  {name}: of {tries}, {in_grade} in the grade and {in_band} in the band; "
            f"median {median(times):.2f} s, most {max(times):.2f} s"
        )
    return right >= 0.9 * tries * len(targets)


def spread(seconds: list[float]) -> str:
    ms = [1000 * each for each in seconds]
    high = quantiles(ms, n=100, method="inclusive")[-1] if len(ms) > 1 else ms[0]
    return f"median {median(ms):.2f} ms, 99th percentile {high:.1f} ms, most {max(ms):.0f} ms"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part")
    parser.add_argument("--seed", default="held out")
    parser.add_argument("--deals", type=int, default=1000, help="for the solver and the bot")
    parser.add_argument("--reviews", type=int, default=200, help="lost games to review")
    parser.add_argument("--finds", type=int, default=20, help="deals to find for each target")
    options = parser.parse_args()
    if min(options.deals, options.reviews, options.finds) < 1:
        parser.error("Counts must be at least 1.")

    import_module("games.solver.loading")
    seed = options.seed
    parts = {
        "solve": lambda: measure_solver(islice(deal_numbers(seed), options.deals)),
        "bot": lambda: measure_bot(islice(deal_numbers(seed), options.deals)),
        "review": lambda: measure_review(islice(lost_games(deal_numbers(seed)), options.reviews)),
        "grade": lambda: measure_grading(deal_numbers(seed), options.finds),
    }
    print(f"Python {platform.python_version()} on {platform.machine()}, seed {seed!r}")
    missed = [part for part in options.only or PARTS if not parts[part]()]
    megabytes = getrusage(RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"Peak memory: {megabytes} MB")
    if missed:
        sys.exit(f"Below target: {', '.join(missed)}")


if __name__ == "__main__":
    main()

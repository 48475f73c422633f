"""Adding up a player's outcomes, and the table that shows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from games.arena.playing import Outcome

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Tally:
    deals: int = 0
    won: int = 0
    home: int = 0
    answers: int = 0
    seconds: float = 0
    faults: int = 0

    def add(self, outcome: Outcome) -> None:
        self.deals += 1
        self.won += outcome.record.result == "won"
        self.home += outcome.home
        self.answers += outcome.answers
        self.seconds += outcome.seconds
        self.faults += bool(outcome.fault)


def interval(won: int, deals: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds for few deals and for rates near 0 or 1."""
    middle, reach = won + _Z**2 / 2, _Z * sqrt(won * (deals - won) / deals + _Z**2 / 4)
    return max(0, middle - reach) / (deals + _Z**2), min(1, (middle + reach) / (deals + _Z**2))


def lines(tallies: Mapping[str, Tally]) -> list[str]:
    """A row for each player, and then the first one's result."""
    rows = [("", "won", "win rate", "95% interval", "cards home", "moves", "ms a move", "faults")]
    for name, tally in tallies.items():
        pace = f"{1000 * tally.seconds / tally.answers:.3f}" if tally.answers else "-"
        home, counts = f"{tally.home / tally.deals:.1f}", (str(tally.answers), pace)
        rows.append((name, str(tally.won), *_rate(tally), home, *counts, str(tally.faults)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    first = next(iter(tallies.values()))
    rate, between = _rate(first)
    return [*table, f"won {first.won} of {first.deals} ({rate}, 95% interval {between})"]


def _rate(tally: Tally) -> tuple[str, str]:
    low, high = interval(tally.won, tally.deals)
    return f"{tally.won / tally.deals:.1%}", f"{low:.1%} to {high:.1%}"

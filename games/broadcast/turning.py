"""The turn of the stock at which a field divided into those who cleared and those who did not."""

from collections.abc import Sequence
from math import exp, lgamma, log
from typing import NamedTuple

# How often a field that has no turning point may be given one, over all the turns tried.
_CHANCE = 0.05
# A later card often divides the field only because an earlier one had. So the earliest turn is
# named whose evidence, as the logarithm of its p-value, is this share of the strongest.
_NEARLY = 0.75
# Everyone who clears plays the last card, and none is turned after it.
_LAST_TURN = 63


class Side(NamedTuple):
    people: int
    cleared: int


class Division(NamedTuple):
    turn: int
    played: Side
    buried: Side


def turning_point(games: Sequence[tuple[str, bool]]) -> Division | None:
    """Each game is what it played of the cards that it turned, and whether it cleared.

    Fisher's exact test judges each turn. Tarone's rule shares the chance of a false alarm among
    only those turns whose numbers could ever be convincing.
    """
    divisions = [_division(games, turn) for turn in range(1, _LAST_TURN + 1)]
    tests = [_fisher(each.played, each.buried) for each in divisions]
    tried = next(
        count
        for count in range(1, _LAST_TURN + 1)
        if sum(least <= _CHANCE / count for _, least in tests) <= count
    )
    strongest = log(min(p for p, _ in tests))
    for division, (p, _) in zip(divisions, tests, strict=True):
        if p <= _CHANCE / tried and log(p) <= _NEARLY * strongest:
            return division
    return None


def _division(games: Sequence[tuple[str, bool]], turn: int) -> Division:
    played, buried = (
        [cleared for choices, cleared in games if choices[turn - 1 : turn] == choice]
        for choice in "10"
    )
    return Division(turn, Side(len(played), sum(played)), Side(len(buried), sum(buried)))


def _fisher(one: Side, other: Side) -> tuple[float, float]:
    """The two-sided p-value, and the least that these totals allow."""
    people, cleared = one.people + other.people, one.cleared + other.cleared
    chances = {
        ours: exp(
            _ways(one.people, ours) + _ways(other.people, cleared - ours) - _ways(people, cleared)
        )
        for ours in range(max(0, cleared - other.people), min(cleared, one.people) + 1)
    }
    as_rare = sum(each for each in chances.values() if each <= chances[one.cleared] * 1.000001)
    return max(as_rare, 1e-300), min(chances.values())


def _ways(items: int, chosen: int) -> float:
    """The logarithm of their number."""
    return lgamma(items + 1) - lgamma(chosen + 1) - lgamma(items - chosen + 1)

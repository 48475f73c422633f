"""A player's figures, which count ranked games that were not voided and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone

from games.models import Game, Player

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Statistics:
    ended: int
    won: int
    best_ms: int | None
    streak: int
    longest_streak: int

    @property
    def win_rate(self) -> float | None:
        return self.won / self.ended if self.ended else None


def of(player: Player) -> Statistics:
    games = player.games.filter(ranked=True, voided=False)
    won = Q(status=Game.Status.WON)
    totals = games.aggregate(
        ended=Count("id", filter=~Q(status=Game.Status.PLAYING)),
        won=Count("id", filter=won),
        fastest=Min("best_ms", filter=won),
    )
    days = games.filter(race__day__isnull=False).values_list("race__day", flat=True)
    streak, longest = _streaks(day for day in days if day)
    return Statistics(totals["ended"], totals["won"], totals["fastest"], streak, longest)


def _streaks(days: Iterable[date]) -> tuple[int, int]:
    """The current streak, which lives until a whole day is missed, and the longest."""
    ending: dict[date, int] = {}
    for day in sorted(days):
        ending[day] = ending.get(day - _DAY, 0) + 1
    today = timezone.localdate()
    return ending.get(today) or ending.get(today - _DAY, 0), max(ending.values(), default=0)

"""A player's record against another, and their own by month."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean, median

from django.db.models import QuerySet

from games import clock
from games.models import Game, Player
from games.models.races import day_of
from games.services.players import statistics

_MONTHS = 12


@dataclass(frozen=True)
class HeadToHead:
    """Closed races in which both have a game that counts."""

    ahead: int
    behind: int
    level: int


@dataclass(frozen=True)
class Month:
    first_day: date
    games: int
    home: int
    # The median of the wins, and the mean of the games that the coach has seen.
    win_ms: int | None
    mistakes: float | None


def head_to_head(player: Player, other: Player) -> HeadToHead | None:
    def scores(games: QuerySet[Game]) -> dict[str | None, tuple[int, int]]:
        return {
            race: (home, -ms)
            for race, home, ms in games.values_list("race", "best_home", "best_ms")
        }

    stand = Game.objects.filter(ranked=True, voided=False, race__closed_at__isnull=False)
    ours, theirs = scores(stand.filter(player=player)), scores(stand.filter(player=other))
    signs = Counter(
        (ours[it] > theirs[it]) - (ours[it] < theirs[it]) for it in ours.keys() & theirs
    )
    return HeadToHead(signs[1], signs[-1], signs[0]) if signs else None


def months(player: Player) -> list[Month]:
    """To be shown to that player alone. The latest comes first."""
    since = clock.now() - timedelta(days=31 * (_MONTHS + 1))
    games = statistics.counted(player).filter(created_at__gte=since, deadline=None)
    columns = "created_at", "status", "best_home", "best_ms", "analysis__mistakes"
    by_month = defaultdict(list)
    for created_at, *figures in games.values_list(*columns):
        by_month[day_of(created_at).replace(day=1)].append(figures)
    found = []
    for first_day in sorted(by_month, reverse=True)[:_MONTHS]:
        rows = by_month[first_day]
        wins = [ms for status, _, ms, _ in rows if status == Game.Status.WON]
        studied = [len(mistakes) for *_, mistakes in rows if mistakes is not None]
        home, win_ms = round(fmean(row[1] for row in rows)), round(median(wins)) if wins else None
        found.append(Month(first_day, len(rows), home, win_ms, fmean(studied) if studied else None))
    return found

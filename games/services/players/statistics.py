"""A player's figures, which count only ranked games that stand, and that had a rival."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from games.models import Entry, Game, Player, Race
from games.services import days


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


def counted(player: Player) -> QuerySet[Game]:
    """A friends' race needs another person in it, or anyone could deal until a best time came."""
    standing = Game.objects.filter(ranked=True, voided=False)
    rivals = standing.filter(race=OuterRef("race"), player__bot=False).exclude(player=player)
    return standing.filter(Q(race__kind=Race.Kind.DAILY) | Exists(rivals), player=player)


def is_personal_best(game: Game) -> bool:
    """Whether a game that counts beat all its player's earlier ones, of which there are some."""
    games = counted(game.player)
    earlier = games.filter(started_at__lt=game.started_at)
    best = earlier.order_by("-best_home", "best_ms").values_list("best_home", "best_ms").first()
    if best is None or not games.filter(id=game.id).exists():
        return False
    return (game.best_home, -game.best_ms) > (best[0], -best[1])


def of(player: Player) -> Statistics:
    games = counted(player)
    won = Q(status=Game.Status.WON)
    totals = games.aggregate(
        ended=Count("id", filter=~Q(status=Game.Status.PLAYING)),
        won=Count("id", filter=won),
        fastest=Min("best_ms", filter=won),
    )
    # The referee takes no streak away.
    kept = player.games.filter(Q(voided=False) | ~Q(set_aside=""), ranked=True)
    raced = kept.values_list("race__day", flat=True)
    streak, longest = _streaks({day for day in raced if day})
    return Statistics(totals["ended"], totals["won"], totals["fastest"], streak, longest)


def _streaks(raced: set[date]) -> tuple[int, int]:
    """The current streak, which lives until a whole day is missed, and the longest.

    The house bot enters any daily that can be entered, so one with no entry could not be missed.
    """
    today = days.today()
    dailies = Race.objects.filter(day__gte=min(raced, default=today), day__lt=today)
    entered = dailies.filter(Exists(Entry.objects.filter(race=OuterRef("id"))))
    streak = longest = 0
    for day in sorted(raced | {day for day in entered.values_list("day", flat=True) if day}):
        streak = streak + 1 if day in raced else 0
        longest = max(longest, streak)
    return streak, longest

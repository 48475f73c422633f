"""A month of dailies, with the viewer's result in each."""

import re
from calendar import Calendar
from dataclasses import dataclass
from datetime import date, timedelta

from games.engine.errors import Malformed, quoted
from games.models import Entry, Game, Race
from games.services import days, veil

_MONTH = re.compile(r"([2-8][0-9]{3})-(0[1-9]|1[0-2])")


@dataclass(frozen=True)
class Day:
    day: date
    # Empty where there is no race to open: the future, and days when the server did not run.
    grade: str
    game: Game | None


@dataclass(frozen=True)
class Month:
    first: date
    # Monday to Sunday, with None for the days of the months on either side.
    weeks: list[list[Day | None]]
    earlier: date | None
    later: date | None


def month(name: str, viewer: veil.Viewer) -> Month:
    """The month named like `2026-12`, or without a name this one."""
    today = days.today()
    first = _first_day(name) if name else today.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    races = Race.objects.filter(day__gte=first, day__lt=following, day__lte=today)
    grades = dict(races.values_list("day", "grade"))
    entries = Entry.objects.filter(race__in=races, player=viewer, game__voided=False)
    games = {entry.race_id[:10]: entry.game for entry in entries.select_related("game")}

    def cell(day: date) -> Day | None:
        if day.month != first.month:
            return None
        return Day(day, grades.get(day, ""), games.get(day.isoformat()))

    weeks = Calendar().monthdatescalendar(first.year, first.month)
    return Month(
        first=first,
        weeks=[[cell(day) for day in week] for week in weeks],
        earlier=day_before(first),
        later=day_after(following - timedelta(days=1)),
    )


def other_deals(race: Race) -> list[str]:
    """The ids of the dailies that a wrong clock has put on the same day as this one."""
    same_day = Race.objects.filter(day=race.day).exclude(id=race.id).order_by("id")
    return list(same_day.values_list("id", flat=True)) if race.day else []


def day_before(day: date) -> date | None:
    """The last day before this one that had a race."""
    raced = Race.objects.filter(day__lt=min(day, days.today() + timedelta(days=1)))
    return raced.order_by("-day").values_list("day", flat=True).first()


def day_after(day: date) -> date | None:
    """The first day after this one that has had a race."""
    raced = Race.objects.filter(day__gt=day, day__lte=days.today())
    return raced.order_by("day").values_list("day", flat=True).first()


def _first_day(name: str) -> date:
    if match := _MONTH.fullmatch(name):
        return date(int(match[1]), int(match[2]), 1)
    raise Malformed(f"{quoted(name)} is not a month. Write one like 2026-12.")

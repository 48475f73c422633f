"""Races: their settings, and how far each has got."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from games import clock
from games.models.ids import new_id
from games.models.leagues import League
from games.models.names import LONGEST_TITLE
from games.models.players import Player


class Race(models.Model):
    """A daily, whose id is its date, or a friends' race, which someone hosts.

    A daily that a wrong clock showed or closed too soon is superseded: it keeps its day and its
    results, and gives up its id for one such as `2026-12-25-a`.
    """

    class Kind(models.TextChoices):
        DAILY = "daily"
        FRIENDS = "friends"

    class State(models.TextChoices):
        WAITING = "waiting"
        COUNTDOWN = "countdown"
        OPEN = "open"
        CLOSED = "closed"

    UNSTARTED_LIFE = timedelta(days=1)
    LATE_ENTRY = timedelta(minutes=2)

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.FRIENDS)
    day = models.DateField(null=True, db_index=True)
    created_at = models.DateTimeField(default=clock.now)

    # What a host chooses. Without a `limit_ms`, each game gets the server's limit of the moment.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    scheduled_at = models.DateTimeField(null=True)
    # A start that passed while the server was down, in case it was the clock that was wrong.
    missed_start = models.DateTimeField(null=True)
    asked_grade = models.CharField(max_length=6, blank=True)
    limit_ms = models.PositiveIntegerField(null=True)
    listed = models.BooleanField(default=False)
    league = models.ForeignKey(League, models.PROTECT, null=True, related_name="races")
    # Whether its link leads into its league: never once it has been listed.
    invites = models.BooleanField(default=False, db_default=False)
    # How long it takes entries, if each clock starts at its player's Start.
    open_ms = models.PositiveIntegerField(null=True)
    # Until the next week's race has been made: this week's time on the wall, and in which zone.
    weekly_at = models.CharField(max_length=19, blank=True, default="", db_default="")
    weekly_zone = models.CharField(max_length=64, blank=True, default="", db_default="")

    # The start that entrants were told of, before it was moved or cancelled.
    former_start = models.DateTimeField(null=True, db_index=True)
    # How many times it has been changed, for calendars.
    sequence = models.PositiveIntegerField(default=0, db_default=0)

    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # For a rematch, the id of the race that began the run of them.
    series = models.CharField(max_length=12, blank=True, db_index=True)

    # Until a friends' race is dealt, this is when it counts down or expires. See `last_entry_at`.
    entries_end_at = models.DateTimeField()
    # Friends' races only: the end of the countdown, and whether the games then went out.
    deals_at = models.DateTimeField(null=True)
    dealt = models.BooleanField(default=False)
    # Once time has been called: when the games that are still running time out.
    ends_at = models.DateTimeField(null=True)
    # Friends' races only: the longest that outages have paused any of its games.
    paused_ms = models.BigIntegerField(db_default=0, default=0)
    closed_at = models.DateTimeField(null=True, db_index=True)
    # Set for races that closed under format 1 or 2, in which a game with no move was scored.
    scores_idle = models.BooleanField(default=False, db_default=False)

    # Secret until the race has closed.
    deal = models.CharField(max_length=21)
    deck = models.TextField()
    winning_line = models.TextField()

    grade = models.CharField(max_length=6)
    win_rate = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="race_newest"),
            models.Index(fields=["weekly_at"], name="race_weekly"),
        ]

    def __str__(self) -> str:
        return f"Daily {self.id}" if self.is_daily else self.title or f"Friends' race {self.id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.day:
            self.kind, self.listed = self.Kind.DAILY, True
            self.entries_end_at = self.entries_end_at or day_end(self.day)
        self.entries_end_at = self.entries_end_at or self.created_at + self.UNSTARTED_LIFE
        super().save(*args, **kwargs)

    @property
    def state(self) -> str:
        """Each step stores its instant, so no column can disagree with those."""
        if self.closed_at:
            return self.State.CLOSED.value
        if self.has_begun:
            return self.State.OPEN.value
        return (self.State.COUNTDOWN if self.deals_at else self.State.WAITING).value

    @classmethod
    def in_state(cls, state: str) -> Q:
        unclosed, begun = Q(closed_at=None), Q(kind=cls.Kind.DAILY) | Q(dealt=True)
        return {
            cls.State.WAITING: unclosed & ~begun & Q(deals_at=None),
            cls.State.COUNTDOWN: unclosed & ~begun & Q(deals_at__isnull=False),
            cls.State.OPEN: unclosed & begun,
            cls.State.CLOSED: Q(closed_at__isnull=False),
        }[cls.State(state)]

    @property
    def is_daily(self) -> bool:
        return self.kind == self.Kind.DAILY

    @property
    def is_superseded(self) -> bool:
        return self.day is not None and self.id != self.day.isoformat()

    @property
    def starts_at(self) -> datetime | None:
        return midnight(self.day) if self.day else self.deals_at or self.scheduled_at

    @property
    def has_begun(self) -> bool:
        """Whether it can have games: a daily at once, and a friends' race from its deal."""
        return self.is_daily or self.dealt

    @property
    def own_clocks(self) -> bool:
        return self.is_daily or self.open_ms is not None

    @property
    def is_sealed(self) -> bool:
        """Whether it is on one clock, and being run."""
        return not (self.own_clocks or self.closed_at or self.deals_at is None)

    @property
    def is_gathering(self) -> bool:
        """Whether it is a friends' race that has yet to count down."""
        return self.state == self.State.WAITING and clock.now() < self.entries_end_at

    @property
    def is_called_off(self) -> bool:
        return self.closed_at is not None and not self.has_begun

    @property
    def entry_span(self) -> timedelta:
        """For how long a friends' race takes entries once it has been dealt."""
        late = min(self.LATE_ENTRY, timedelta(milliseconds=self.time_limit_ms))
        return timedelta(milliseconds=self.open_ms) if self.open_ms else late

    @property
    def last_entry_at(self) -> datetime | None:
        if self.has_begun:
            return self.entries_end_at
        return self.starts_at and self.starts_at + self.entry_span

    @property
    def takes_entries(self) -> bool:
        starting = not self.has_begun and self.starts_at is not None
        return not self.closed_at and (starting or clock.now() < self.entries_end_at)

    @property
    def league_day(self) -> date:
        """The day for which a league counts it, which is known as soon as it is planned."""
        return self.day or day_of(self.missed_start or self.scheduled_at or self.created_at)

    @property
    def is_after_league(self) -> bool:
        return self.league is not None and self.league_day > self.league.days[1]

    @property
    def time_limit_ms(self) -> int:
        return self.limit_ms or settings.RANKFILE_RACE_SECONDS * 1000

    def limit_from(self, started_at: datetime) -> int:
        """In milliseconds, for a ranked game that starts then."""
        if self.day and settings.RANKFILE_DAILY_UNTIL_MIDNIGHT:
            # In UTC, since the day may be the one on which the clocks change.
            rest_of_day = self.entries_end_at.astimezone(UTC) - started_at
            return max(self.time_limit_ms, rest_of_day // timedelta(milliseconds=1))
        return self.time_limit_ms

    def run_so_far(self) -> "QuerySet[Race]":
        """The dealt races in its run of rematches, up to and including this one, latest first."""
        first = self.series or self.id
        run = Race.objects.filter(Q(series=first) | Q(id=first), dealt=True)
        return run.filter(created_at__lte=self.created_at).order_by("-created_at")

    def longest_pause(self) -> int:
        """What `paused_ms` should be: that of the games which were running to the last."""
        games = self.games.filter(ranked=True, race__kind=self.Kind.FRIENDS)
        return games.aggregate(ms=Max("paused_ms"))["ms"] or 0


def day_of(instant: datetime) -> date:
    """The date in the server's time zone."""
    return instant.astimezone(timezone.get_default_timezone()).date()


def midnight(day: date) -> datetime:
    """The instant at which a day begins in the server's time zone."""
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def day_end(day: date) -> datetime:
    return midnight(day + timedelta(days=1))

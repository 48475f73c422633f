"""Races: their settings, and how far each has got."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Max, Q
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

    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # For a rematch, the id of the race that began the run of them.
    series = models.CharField(max_length=12, blank=True, db_index=True)

    # Entries run from a daily's midnight, or from a friends' race's creation, until this.
    entries_end_at = models.DateTimeField()
    # Friends' races only: the end of the countdown, and whether the games then went out.
    deals_at = models.DateTimeField(null=True)
    dealt = models.BooleanField(default=False)
    # Once time has been called: when the games that are still running time out.
    ends_at = models.DateTimeField(null=True)
    # Friends' races only: the longest that outages have paused any of its games.
    paused_ms = models.BigIntegerField(db_default=0, default=0)
    closed_at = models.DateTimeField(null=True, db_index=True)

    # Secret until the race has closed.
    deal = models.CharField(max_length=21)
    deck = models.TextField()
    winning_line = models.TextField()

    grade = models.CharField(max_length=6)
    win_rate = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["-created_at", "-id"], name="race_newest")]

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
    def is_sealed(self) -> bool:
        """Whether it is on one clock, and being run."""
        return not (self.is_daily or self.closed_at or self.deals_at is None)

    @property
    def takes_entries(self) -> bool:
        return not (self.closed_at or self.deals_at) and clock.now() < self.entries_end_at

    @property
    def time_limit_ms(self) -> int:
        return self.limit_ms or settings.RANKFILE_RACE_SECONDS * 1000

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

"""Races, and the facts that decide who is ranked in them."""

from datetime import date, datetime, time, timedelta

from django.db import models
from django.utils import timezone

from games.models.ids import new_id
from games.models.players import Player


class Race(models.Model):
    """A daily, whose id is its date, or a friends' race, which has no `day`."""

    UNSTARTED_LIFE = timedelta(days=1)

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    day = models.DateField(null=True, unique=True)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # Friends' races only: the end of the countdown, and whether the games then went out.
    deals_at = models.DateTimeField(null=True)
    dealt = models.BooleanField(default=False)
    closed_at = models.DateTimeField(null=True, db_index=True)

    # Secret until the race has closed.
    deal = models.CharField(max_length=21)
    deck = models.TextField()
    winning_line = models.TextField()

    grade = models.CharField(max_length=6)
    win_rate = models.FloatField()

    def __str__(self) -> str:
        return f"Daily {self.id}" if self.day else f"Friends' race {self.id}"

    @property
    def starts_at(self) -> datetime | None:
        return midnight(self.day) if self.day else self.deals_at

    @property
    def has_begun(self) -> bool:
        """Whether it can have games: a daily at once, and a friends' race from its deal."""
        return self.day is not None or self.dealt

    @property
    def takes_entries(self) -> bool:
        if self.closed_at or self.deals_at:
            return False
        if self.day:
            return timezone.now() < midnight(self.day + timedelta(days=1))
        return timezone.now() < self.created_at + self.UNSTARTED_LIFE

    @property
    def state(self) -> str:
        if self.closed_at:
            return "closed"
        if self.has_begun:
            return "open"
        return "countdown" if self.deals_at else "waiting"


class Entry(models.Model):
    """A player's one chance at a race. Its game, once dealt, is the ranked one."""

    race = models.ForeignKey(Race, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    game = models.OneToOneField("games.Game", models.PROTECT, null=True, related_name="entry")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.race_id}"


class Peek(models.Model):
    """A player's choice to see a race's cards rather than be ranked in it."""

    race = models.ForeignKey(Race, models.PROTECT, related_name="peeks", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="peeks")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_peek_each")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.race_id}"


class Void(models.Model):
    """An organiser's ruling that a game does not count."""

    game = models.OneToOneField("games.Game", models.PROTECT, related_name="void")
    reason = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Void of {self.game_id}"


def midnight(day: date) -> datetime:
    """The instant at which a day begins in the server's time zone."""
    return datetime.combine(day, time.min, timezone.get_default_timezone())

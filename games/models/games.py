"""Games, their events and their reviews."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q

from games import clock
from games.models.ids import new_id
from games.models.players import Player
from games.models.races import Race


class Game(models.Model):
    """Whose game it is, and a summary that the store's `derived` keeps in step with its events."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        WON = "won"
        RESIGNED = "resigned"
        TIMED_OUT = "timed_out"

    class Awaits(models.IntegerChoices):
        FIRST_LOOK = 1
        THE_CLOSE = 2

    # A running game that has been still for longer has a player who is away.
    QUIET = timedelta(minutes=2)

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="games", db_index=False)
    race = models.ForeignKey(Race, models.PROTECT, null=True, related_name="games", db_index=False)
    # Secret while its race is open: show it through `games.services.veil.public_deal`.
    deal = models.CharField(max_length=21, blank=True)
    # The grade that a practice deal was drawn for. A race keeps its own.
    grade = models.CharField(max_length=6, blank=True, default="", db_default="")
    listed = models.BooleanField(default=True)
    # Unlisted at its player's wish, and so not even among its race's games.
    withheld = models.BooleanField(db_default=False, default=False)
    created_at = models.DateTimeField(default=clock.now)
    # When the clock read zero, which for a fork is before it was created.
    started_at = models.DateTimeField()

    source = models.ForeignKey("self", models.PROTECT, null=True, related_name="forks")
    source_seq = models.PositiveIntegerField(null=True)
    # The game whose ghost it is played beside.
    against = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    imported = models.BooleanField(default=False)
    # What an imported record claimed.
    recorded_player = models.CharField(max_length=64, blank=True)
    recorded_on = models.DateField(null=True)

    # Derived from the events.
    status = models.CharField(max_length=9, choices=Status)
    seq = models.PositiveIntegerField()
    elapsed_ms = models.BigIntegerField()
    away_ms = models.BigIntegerField(db_default=0, default=0)
    moved_at = models.DateTimeField()
    home = models.PositiveSmallIntegerField()
    best_home = models.PositiveSmallIntegerField()
    best_ms = models.BigIntegerField()
    # Timed games only: [elapsed_ms, cards home] at each change, and while it runs, the
    # instant of its limit or of its race's `ends_at`, whichever is sooner.
    track = models.JSONField(default=list)
    deadline = models.DateTimeField(null=True)

    # The sum of its pauses.
    paused_ms = models.BigIntegerField(db_default=0, default=0)

    # Derived from entries and voids. A game that is set aside is voided too.
    ranked = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    set_aside = models.CharField(max_length=8, blank=True, default="", db_default="")

    # Only in a race that the referee has yet to finish with.
    awaits = models.PositiveSmallIntegerField(null=True, choices=Awaits)

    class Meta:
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="game_newest"),
            models.Index(fields=["player", "-created_at", "-id"], name="game_by_player"),
            models.Index(fields=["race", "-created_at", "-id"], name="game_by_race"),
            models.Index(fields=["deal", "-created_at", "-id"], name="game_by_deal"),
            models.Index(fields=["status", "-created_at", "-id"], name="game_by_status"),
            models.Index(fields=["player", "status"], name="game_running"),
            models.Index(fields=["moved_at"], name="game_moved"),
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="game_deadline"
            ),
            models.Index(
                fields=["race", "-best_home", "best_ms", "id"],
                condition=Q(ranked=True, voided=False),
                name="game_standing",
            ),
            models.Index(
                fields=["awaits", "status", "race"],
                condition=Q(awaits__isnull=False),
                name="game_awaits",
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.id}"

    @property
    def counts_from(self) -> datetime:
        """The game's clock reads the time since this instant."""
        return self.started_at + timedelta(milliseconds=self.paused_ms)

    @property
    def is_away(self) -> bool:
        return self.away(self.status, self.moved_at)

    @classmethod
    def away(cls, status: str, moved_at: datetime) -> bool:
        return status == cls.Status.PLAYING and clock.now() - moved_at > cls.QUIET

    @staticmethod
    def with_a_move() -> Q:
        """A game that has ended has one event for that, and any before it began with a move."""
        return Q(seq__gt=1) | Q(seq=1, status=Game.Status.PLAYING)

    @property
    def shown_home(self) -> int:
        """A ranked game is shown everywhere as the standings show it: at its best."""
        return self.best_home if self.ranked else self.home

    @property
    def shown_ms(self) -> int | None:
        if not self.ranked:
            return self.elapsed_ms - self.away_ms
        return self.best_ms if self.best_home else None


class GameEvent(models.Model):
    """One event. Rows are never changed or removed; the store's `codec` reads and writes them."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=7)
    payload = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        verbose_name = "event"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_event_a_seq")]

    def __str__(self) -> str:
        return f"Event {self.seq} of {self.game_id}"


class Review(models.Model):
    """What the solver proved about an ended game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    winnable_until = models.PositiveIntegerField(null=True)
    winning_line = models.JSONField(null=True)
    lost_from = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"Review of {self.game_id}"

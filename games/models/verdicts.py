"""What the referee has noted and found. Its rulings are events in the race's log."""

from django.db import models

from games import clock
from games.models.games import Game
from games.models.races import Race


class Mark(models.Model):
    """A game or line that got to one point of play, as `games.referee.holders` keeps them.

    They are removed once the referee has finished with a race.
    """

    race = models.ForeignKey(Race, models.CASCADE, related_name="marks", db_index=False)
    key = models.BigIntegerField()
    source = models.CharField(max_length=12)
    instant_ms = models.BigIntegerField()
    witness = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["race", "key"], name="mark_by_key")]

    def __str__(self) -> str:
        return f"Mark of {self.source}"


class Verdict(models.Model):
    """The evidence on a game that was set aside, or nearly."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="verdict")
    # Empty for a near case.
    reason = models.CharField(max_length=8, blank=True)
    # The game or line that it follows, if it follows one.
    source = models.CharField(max_length=12, blank=True)
    evidence = models.JSONField()
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"Verdict on {self.game_id}"

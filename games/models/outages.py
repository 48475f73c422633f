"""Time in which no move could be stored. `games.store.outages.pulse` writes these."""

from django.db import models

from games.models.games import Game


class Pulse(models.Model):
    """One row: the last instant at which any serving process showed that it could write."""

    at = models.DateTimeField()
    # After a failed write, this shows that there is room again for more than a move.
    ballast = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"Pulse at {self.at}"


class Outage(models.Model):
    """A gap in the pulse. It ends before it begins where the server's clock was put back."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Outage from {self.began_at}"


class Pause(models.Model):
    """What an outage took off one game's clock. Rows are never changed or removed."""

    outage = models.ForeignKey(Outage, models.PROTECT, related_name="pauses")
    game = models.ForeignKey(Game, models.PROTECT, related_name="pauses")
    ms = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Pause of {self.game_id}"

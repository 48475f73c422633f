"""What is kept for those who watch a game and read its race's report."""

from django.db import models

from games.models.games import Game


class Cheer(models.Model):
    """How many cheers of one kind a game has had. Who sent them is not kept."""

    MOST = 9999

    game = models.ForeignKey(Game, models.CASCADE, related_name="cheers", db_index=False)
    kind = models.CharField(max_length=8)
    count = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind"], name="one_count_a_kind")]

    def __str__(self) -> str:
        return f"{self.count} of {self.kind} for {self.game_id}"


class Digest(models.Model):
    """An ended ranked game as `games.broadcast.digests` sums it up."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="digest")
    # A later version works the game out again when a report next needs it.
    version = models.PositiveSmallIntegerField()
    seqs = models.JSONField()
    times = models.JSONField()
    played = models.CharField(max_length=64)
    percents = models.JSONField()

    def __str__(self) -> str:
        return f"Digest of {self.game_id}"

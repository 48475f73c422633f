"""What the coach found in ended games."""

from django.db import models

from games.models.games import Game


class Analysis(models.Model):
    """A game's costliest moves."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="analysis")
    # The coach's version. A later coach works the game out again when it is next asked for.
    version = models.PositiveSmallIntegerField()
    # As in the API, but with each reason as codes and cards, which are worded when shown.
    mistakes = models.JSONField(default=list)
    sound = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.game_id}"

"""What closed races are worth, as `games.store.races` works it out."""

from django.db import models

from games.models.leagues import League
from games.models.players import Player
from games.models.races import Race


class Result(models.Model):
    """A game that counts in a closed race. People are placed among people, and bots among bots."""

    race = models.ForeignKey(Race, models.PROTECT, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="results", db_index=False)
    place = models.PositiveIntegerField()
    home = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_result_each")]
        # It holds all that a total adds up.
        indexes = [
            models.Index(
                fields=["player", "race", "place", "home", "points"], name="result_by_player"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.race_id}"


class LeagueResult(models.Model):
    """The game of someone who was a member when its race closed. Only the score is derived."""

    league = models.ForeignKey(League, models.PROTECT, related_name="results", db_index=False)
    race = models.ForeignKey(Race, models.PROTECT, related_name="league_results", db_index=False)
    game = models.ForeignKey("games.Game", models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="league_results")
    # What the league's first and last day are held against.
    day = models.DateField()
    # Null while the game does not count.
    place = models.PositiveSmallIntegerField(null=True)
    home = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "league", "player"], name="one_score_each")
        ]
        indexes = [models.Index(fields=["league", "day"], name="score_by_league")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.race_id}, for {self.league_id}"


class SeasonTotal(models.Model):
    """A player's row in the table of one month's dailies."""

    # Such as 2026-12.
    season = models.CharField(max_length=7)
    player = models.ForeignKey(Player, models.CASCADE, related_name="totals", db_index=False)
    bot = models.BooleanField()
    points = models.PositiveIntegerField()
    races = models.PositiveSmallIntegerField()
    wins = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "season"], name="one_total_each")]
        indexes = [models.Index(fields=["season", "bot", "-points", "player"], name="season_table")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.season}"

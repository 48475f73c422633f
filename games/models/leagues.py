"""Leagues and their members."""

from django.db import models

from games import clock
from games.models.ids import new_id
from games.models.names import LONGEST_TITLE
from games.models.players import Player


class League(models.Model):
    """A table of its members' results. Its id is the invitation."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST_TITLE)
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    dailies = models.BooleanField(default=False)
    # How many of each member's races count, and between which days. Null sets no bound.
    best = models.PositiveSmallIntegerField(null=True)
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_membership_each")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.league_id}"

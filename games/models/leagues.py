"""Leagues, their members, and those who used to be."""

from datetime import date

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
    takes_members = models.BooleanField(default=True, db_default=True)
    # Rises whenever its results are written.
    revision = models.PositiveIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.name

    @property
    def days(self) -> tuple[date, date]:
        return self.first_day or date.min, self.last_day or date.max

    def covers(self, day: date) -> bool:
        return self.days[0] <= day <= self.days[1]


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


class FormerMember(models.Model):
    """Someone who has left with points in the table, or whom the owner removed."""

    league = models.ForeignKey(League, models.CASCADE, related_name="leavers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="leavings")
    barred = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_leaving_each")
        ]

    def __str__(self) -> str:
        return f"{self.player_id}, once in {self.league_id}"

"""Who is ranked in a race: its events, and the rows that the store's `roster` folds from them."""

from django.db import models

from games import clock
from games.models.players import Player
from games.models.races import Race


class RaceEvent(models.Model):
    """One change to who is ranked. Rows are never changed or removed, and apply in order of id."""

    class Kind(models.TextChoices):
        ENTER = "enter"
        DEAL = "deal"
        LEAVE = "leave"
        REMOVE = "remove"
        PEEK = "peek"
        MERGE = "merge"
        VOID = "void"
        RESTORE = "restore"
        # The referee's ruling, with its `reason`, and its own withdrawal of that.
        ASIDE = "aside"
        CLEAR = "clear"

    race = models.ForeignKey(Race, models.PROTECT, related_name="events", db_index=False)
    kind = models.CharField(max_length=7, choices=Kind)
    # Plain ids, because an event outlives a player who is merged or deleted.
    player = models.CharField(max_length=12, blank=True)
    merged_into = models.CharField(max_length=12, blank=True)
    game = models.ForeignKey("games.Game", models.PROTECT, null=True, related_name="race_events")
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        indexes = [models.Index(fields=["race", "player"], name="race_event_by_player")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} in {self.race_id}"


class Entry(models.Model):
    """A player's one chance at a race. Its game, once dealt, is the ranked one."""

    race = models.ForeignKey(Race, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    game = models.OneToOneField("games.Game", models.PROTECT, null=True, related_name="entry")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.race_id}"


class Peek(models.Model):
    """A player's choice to see a race's cards rather than be ranked in it."""

    race = models.ForeignKey(Race, models.PROTECT, related_name="peeks", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="peeks")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_peek_each")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.race_id}"


class Void(models.Model):
    """A ruling that a game does not count: an organiser's, or with `set_aside` the referee's."""

    game = models.OneToOneField("games.Game", models.PROTECT, related_name="void")
    set_aside = models.CharField(max_length=8, blank=True, default="", db_default="")
    reason = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"Void of {self.game_id}"

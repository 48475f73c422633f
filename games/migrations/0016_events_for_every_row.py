"""Gives their events to the entries, peeks and voids that a program added without one."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def add_events(apps: Any, editor: Any) -> None:
    events, entries, peeks, voids = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("RaceEvent", "Entry", "Peek", "Void")
    )
    theirs = events.filter(race=OuterRef("race"), player=OuterRef("player")).exclude(kind="merge")
    its = events.filter(game=OuterRef("game"))
    dealt, ruled = its.filter(kind__in=["enter", "deal"]), its.filter(kind__in=["void", "restore"])

    def add(kind: str, row: Any, race_id: str, **facts: Any) -> None:
        events.create(kind=kind, race_id=race_id, at=row.created_at, **facts)

    waiting = entries.filter(~Exists(theirs), game=None)
    for row in [*waiting, *entries.filter(~Exists(dealt), game__isnull=False)]:
        add("enter", row, row.race_id, player=row.player_id, game_id=row.game_id)
    for row in list(peeks.filter(~Exists(theirs.filter(kind="peek")))):
        add("peek", row, row.race_id, player=row.player_id)
    for row in list(voids.filter(~Exists(ruled), game__race__isnull=False)):
        add("void", row, row.game.race_id, game_id=row.game_id, reason=row.reason)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_claims")]

    operations = [migrations.RunPython(add_events)]

from itertools import pairwise
from typing import Any

from django.db import migrations

BREAK_MS = 300_000


def fill(apps: Any, schema_editor: Any) -> None:
    games, events = (
        apps.get_model("games", model).objects.using(schema_editor.connection.alias)
        for model in ("Game", "GameEvent")
    )
    long = games.filter(elapsed_ms__gt=BREAK_MS, ranked=False)
    for game_id in list(long.values_list("id", flat=True)):
        payloads = list(
            events.filter(game=game_id).order_by("seq").values_list("payload", flat=True)
        )
        if payloads and payloads[0].get("limit_ms") is None:
            waits = (b - a for a, b in pairwise(payload.get("ms", 0) for payload in payloads))
            if away_ms := sum(wait for wait in waits if wait > BREAK_MS):
                games.filter(id=game_id).update(away_ms=away_ms)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_game_away_ms")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import games.clock

_ID: dict[str, Any] = {
    "auto_created": True,
    "primary_key": True,
    "serialize": False,
    "verbose_name": "ID",
}
_PROTECT = django.db.models.deletion.PROTECT


def _dated(model: str, name: str = "created_at", *, editable: bool = True) -> migrations.AlterField:
    return migrations.AlterField(
        model, name, models.DateTimeField(default=games.clock.now, editable=editable)
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0010_analyses")]

    operations = [
        migrations.CreateModel(
            "Outage",
            [
                ("id", models.BigAutoField(**_ID)),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            "Pulse",
            [
                ("id", models.BigAutoField(**_ID)),
                ("at", models.DateTimeField()),
                ("ballast", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            "Pause",
            [
                ("id", models.BigAutoField(**_ID)),
                ("ms", models.BigIntegerField()),
                ("game", models.ForeignKey("games.game", _PROTECT, related_name="pauses")),
                ("outage", models.ForeignKey("games.outage", _PROTECT, related_name="pauses")),
            ],
        ),
        migrations.AddField("game", "paused_ms", models.BigIntegerField(db_default=0, default=0)),
        migrations.AddField("race", "paused_ms", models.BigIntegerField(db_default=0, default=0)),
        migrations.AddField("race", "missed_start", models.DateTimeField(null=True)),
        migrations.AlterField("race", "day", models.DateField(db_index=True, null=True)),
        # Only Python's defaults change, for which SQLite would copy each table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *map(
                    _dated,
                    ("entry", "game", "league", "membership", "peek", "race", "token", "void"),
                ),
                _dated("invitation", editable=False),
                _dated("player", editable=False),
                _dated("raceevent", "at"),
            ]
        ),
    ]

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import games.clock


def queue_open_races(apps: Any, editor: Any) -> None:
    """A race that has closed is not judged."""
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    games.filter(race__isnull=False, race__closed_at=None).update(awaits=1)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_events_for_every_row"),
    ]

    operations = [
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("source", models.CharField(max_length=12)),
                ("instant_ms", models.BigIntegerField()),
                ("witness", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="verdict",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=8)),
                ("source", models.CharField(blank=True, max_length=12)),
                ("evidence", models.JSONField()),
                ("created_at", models.DateTimeField(default=games.clock.now)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="awaits",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "First Look"), (2, "The Close")], null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="set_aside",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="void",
            name="set_aside",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
        migrations.AlterField(
            model_name="raceevent",
            name="kind",
            field=models.CharField(
                choices=[
                    ("enter", "Enter"),
                    ("deal", "Deal"),
                    ("leave", "Leave"),
                    ("remove", "Remove"),
                    ("peek", "Peek"),
                    ("merge", "Merge"),
                    ("void", "Void"),
                    ("restore", "Restore"),
                    ("aside", "Aside"),
                    ("clear", "Clear"),
                ],
                max_length=7,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("awaits__isnull", False)),
                fields=["awaits", "status", "race"],
                name="game_awaits",
            ),
        ),
        migrations.AddField(
            model_name="mark",
            name="race",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="marks",
                to="games.race",
            ),
        ),
        migrations.AddIndex(
            model_name="mark",
            index=models.Index(fields=["race", "key"], name="mark_by_key"),
        ),
        migrations.RunPython(queue_open_races),
    ]

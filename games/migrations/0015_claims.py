"""Keeps claims on work apart from its results. An old claim was a result with nothing in it."""

from typing import Any

from django.db import migrations, models


def drop_claims(apps: Any, editor: Any) -> None:
    for name in ("Analysis", "Review"):
        rows = apps.get_model("games", name).objects.using(editor.connection.alias)
        rows.filter(done=False).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0014_name_keys_again")]

    operations = [
        migrations.RunPython(drop_claims),
        *(migrations.RemoveField("analysis", name) for name in ("claimed_at", "done", "progress")),
        *(migrations.RemoveField("review", name) for name in ("claimed_at", "done")),
        migrations.CreateModel(
            "Claim",
            [
                ("job", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("renewed_at", models.DateTimeField()),
                ("progress", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
    ]

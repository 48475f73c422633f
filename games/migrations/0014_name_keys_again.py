from typing import Any

from django.db import migrations, models

from games.models.names import key_skeleton, search_key, skeleton


def fill(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    rows = [
        (search_key(name), skeleton(name), key_skeleton(name), id)
        for id, name in players.values_list("id", "name")
    ]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE games_player SET name_search = %s, name_skeleton = %s, name_key_skeleton = %s WHERE id = %s",
            rows,
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0013_banned_players_stand_down")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_key_skeleton",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]

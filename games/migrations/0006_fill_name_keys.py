from typing import Any

from django.db import migrations

from games.models.names import search_key, skeleton


def fill(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    rows = [
        (search_key(name), skeleton(name), id) for id, name in players.values_list("id", "name")
    ]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE games_player SET name_search = %s, name_skeleton = %s WHERE id = %s", rows
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0005_name_keys_and_withheld_games")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

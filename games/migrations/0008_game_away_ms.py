from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_game_grade")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="away_ms",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]

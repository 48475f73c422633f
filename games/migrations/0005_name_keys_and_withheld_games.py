from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_stocked_deals"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="withheld",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="name_search",
            field=models.TextField(db_default="", editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="name_skeleton",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
    ]

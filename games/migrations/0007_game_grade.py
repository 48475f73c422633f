from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_fill_name_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="grade",
            field=models.CharField(blank=True, db_default="", default="", max_length=6),
        ),
    ]

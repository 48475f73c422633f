from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_race_events_from_entries"),
    ]

    operations = [
        migrations.CreateModel(
            name="StockedDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("grade", models.CharField(max_length=6)),
                ("slot", models.PositiveIntegerField()),
                ("deal", models.CharField(max_length=21)),
                ("winning_line", models.TextField()),
                ("win_rate", models.FloatField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("grade", "slot"), name="one_deal_a_slot")
                ],
            },
        ),
    ]

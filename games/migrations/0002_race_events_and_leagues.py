import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.ids


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="RaceEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("enter", "Enter"),
                            ("deal", "Deal"),
                            ("leave", "Leave"),
                            ("remove", "Remove"),
                            ("peek", "Peek"),
                            ("merge", "Merge"),
                            ("void", "Void"),
                            ("restore", "Restore"),
                        ],
                        max_length=7,
                    ),
                ),
                ("player", models.CharField(blank=True, max_length=12)),
                ("merged_into", models.CharField(blank=True, max_length=12)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("home", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SeasonTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.CharField(max_length=7)),
                ("bot", models.BooleanField()),
                ("points", models.PositiveIntegerField()),
                ("races", models.PositiveSmallIntegerField()),
                ("wins", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="asked_grade",
            field=models.CharField(blank=True, max_length=6),
        ),
        migrations.AddField(
            model_name="race",
            name="ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="entries_end_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="race",
            name="kind",
            field=models.CharField(
                choices=[("daily", "Daily"), ("friends", "Friends")],
                default="friends",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="limit_ms",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="listed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="scheduled_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="series",
            field=models.CharField(blank=True, db_index=True, max_length=12),
        ),
        migrations.AddField(
            model_name="race",
            name="title",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("dailies", models.BooleanField(default=False)),
                ("best", models.PositiveSmallIntegerField(null=True)),
                ("first_day", models.DateField(null=True)),
                ("last_day", models.DateField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="league",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="races",
                to="games.league",
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(fields=["-created_at", "-id"], name="race_newest"),
        ),
        migrations.AddField(
            model_name="membership",
            name="league",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="raceevent",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="race_events",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="raceevent",
            name="race",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="games.race",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="race",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="games.race",
            ),
        ),
        migrations.AddField(
            model_name="seasontotal",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="totals",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("league", "player"), name="one_membership_each"
            ),
        ),
        migrations.AddIndex(
            model_name="raceevent",
            index=models.Index(fields=["race", "player"], name="race_event_by_player"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "race", "place", "home", "points"], name="result_by_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("race", "player"), name="one_result_each"),
        ),
        migrations.AddIndex(
            model_name="seasontotal",
            index=models.Index(fields=["season", "bot", "-points", "player"], name="season_table"),
        ),
        migrations.AddConstraint(
            model_name="seasontotal",
            constraint=models.UniqueConstraint(fields=("player", "season"), name="one_total_each"),
        ),
    ]

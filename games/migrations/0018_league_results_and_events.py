import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_referee"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("barred", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="LeagueResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("home", models.PositiveSmallIntegerField(default=0)),
                ("points", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="league",
            name="revision",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="league",
            name="takes_members",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="race",
            name="former_start",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="invites",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="open_ms",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="race",
            name="scores_idle",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="sequence",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="race",
            name="weekly_at",
            field=models.CharField(blank=True, db_default="", default="", max_length=19),
        ),
        migrations.AddField(
            model_name="race",
            name="weekly_zone",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(fields=["weekly_at"], name="race_weekly"),
        ),
        migrations.AddField(
            model_name="formermember",
            name="league",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="leavers",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="formermember",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="leavings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="leagueresult",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="leagueresult",
            name="league",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="games.league",
            ),
        ),
        migrations.AddField(
            model_name="leagueresult",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="league_results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="leagueresult",
            name="race",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="league_results",
                to="games.race",
            ),
        ),
        migrations.AddConstraint(
            model_name="formermember",
            constraint=models.UniqueConstraint(
                fields=("league", "player"), name="one_leaving_each"
            ),
        ),
        migrations.AddIndex(
            model_name="leagueresult",
            index=models.Index(fields=["league", "day"], name="score_by_league"),
        ),
        migrations.AddConstraint(
            model_name="leagueresult",
            constraint=models.UniqueConstraint(
                fields=("race", "league", "player"), name="one_score_each"
            ),
        ),
    ]

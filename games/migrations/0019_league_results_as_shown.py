"""Stores each league's points as they were shown, and keeps closed races' rule for scoring."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def store_points(apps: Any, editor: Any) -> None:
    leagues, races, entries, results, stored = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("League", "Race", "Entry", "Result", "LeagueResult")
    )
    races.filter(closed_at__isnull=False).update(scores_idle=True)
    races.filter(listed=False).update(invites=True)

    for league in leagues.all():
        own = Q(league=league, dealt=True)
        closed = races.filter(own | Q(day__isnull=False) if league.dailies else own)
        closed = closed.exclude(closed_at=None)
        days = {
            id: day or deals_at.astimezone(timezone.get_default_timezone()).date()
            for id, day, deals_at in closed.values_list("id", "day", "deals_at")
        }
        people = league.memberships.filter(player__bot=False).values("player")
        theirs = {"race__in": closed.values("id"), "player__in": people}
        fields = defaultdict[str, dict[str, tuple[int, int]]](dict)
        for race, player, *result in results.filter(**theirs).values_list(
            "race", "player", "place", "home"
        ):
            fields[race][player] = (result[0], result[1])
        ran = entries.filter(game__isnull=False, **theirs).values_list("race", "player", "game")
        stored.bulk_create(
            stored.model(
                league=league,
                race_id=race,
                player_id=player,
                game_id=game,
                day=days[race],
                **_score(fields[race], player),
            )
            for race, player, game in ran
            if (league.first_day or date.min) <= days[race] <= (league.last_day or date.max)
        )


def _score(field: dict[str, tuple[int, int]], player: str) -> dict[str, int]:
    """Among the members, from each one's place in the whole race and cards home."""
    if player not in field:
        return {}
    place, home = field[player]
    ahead = sum(other < place for other, _ in field.values())
    beaten = sum(other > place for other, _ in field.values())
    return {
        "place": ahead + 1,
        "home": home,
        "points": home + 50 * beaten // max(len(field) - 1, 1),
    }


class Migration(migrations.Migration):
    dependencies = [("games", "0018_league_results_and_events")]

    operations = [migrations.RunPython(store_points)]

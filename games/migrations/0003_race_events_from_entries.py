"""Give the races of format 1 their settings, their events, and the results of those that closed.

The arithmetic is written out here, so that a later change to the rules leaves this step as it is.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from datetime import datetime, time, timedelta
from itertools import groupby
from typing import Any

from django.db import migrations
from django.utils import timezone


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    races = list(rows("Race").defer("deck", "winning_line").order_by("id"))
    earlier = {race.rematch_id: race.id for race in races if race.rematch_id}
    for race in races:
        first = race.id
        while first in earlier:
            first = earlier[first]
        rows("Race").filter(id=race.id).update(
            series="" if first == race.id else first, **_settings(rows, race)
        )
        _events(rows, race)
    closed = sorted((race for race in races if race.closed_at), key=_season)
    for season, some in groupby(closed, key=_season):
        scores = defaultdict(list)
        for race in some:
            for player, score in _results(rows, race):
                scores[player].append(score)
        if season:
            _totals(rows, season, scores)


def _season(race: Any) -> str:
    return str(race.id[:7]) if race.day else ""


def _settings(rows: Any, race: Any) -> dict[str, Any]:
    found: dict[str, Any] = {"entries_end_at": race.created_at + timedelta(days=1)}
    if race.day:
        zone = timezone.get_default_timezone()
        ends = datetime.combine(race.day + timedelta(days=1), time.min, zone)
        found = {"kind": "daily", "listed": True, "entries_end_at": ends}
    elif race.deals_at:
        found["entries_end_at"] = race.deals_at - timedelta(seconds=5)
    games = rows("Game").filter(race=race.id)
    if (race.closed_at or not race.day) and (game := games.filter(ranked=True).first()):
        deal = rows("GameEvent").filter(game=game.id, seq=0).first()
        found["limit_ms"] = deal and deal.payload.get("limit_ms")
    # A bot could play on after the close. It is stopped where it stands.
    running = games.filter(deadline__gt=(now := timezone.now()))
    if race.closed_at and running.update(deadline=now):
        found["ends_at"] = now
    return found


def _events(rows: Any, race: Any) -> None:
    event = rows("RaceEvent").model
    entries = rows("Entry").filter(race=race.id).order_by("id")
    peeks = rows("Peek").filter(race=race.id).order_by("id")
    voids = rows("Void").filter(game__race=race.id).order_by("id")
    facts = [
        *({"kind": "enter", **row} for row in entries.values("player", "game_id", "created_at")),
        *({"kind": "peek", **row} for row in peeks.values("player", "created_at")),
        *({"kind": "void", **row} for row in voids.values("game_id", "reason", "created_at")),
    ]
    rows("RaceEvent").bulk_create(
        event(race_id=race.id, at=fact.pop("created_at"), **fact) for fact in facts
    )


def _results(rows: Any, race: Any) -> list[tuple[tuple[str, bool], tuple[int, int]]]:
    """Store the results, and give each player's points and cards home."""
    games = rows("Game").filter(race=race.id, ranked=True, voided=False)
    counted = list(games.values_list("player", "player__bot", "best_home", "best_ms"))
    keys = {
        kind: sorted((-home, ms) for _, bot, home, ms in counted if bot == kind)
        for kind in (False, True)
    }
    result, made, scores = rows("Result").model, [], []
    for player, bot, home, ms in counted:
        field = keys[bot]
        beaten = len(field) - bisect_right(field, (-home, ms))
        points = home + 50 * beaten // max(1, len(field) - 1)
        place = bisect_left(field, (-home, ms)) + 1
        made.append(
            result(race_id=race.id, player_id=player, place=place, home=home, points=points)
        )
        scores.append(((player, bot), (points, home)))
    rows("Result").bulk_create(made)
    return scores


def _totals(rows: Any, season: str, scores: dict[tuple[str, bool], list[tuple[int, int]]]) -> None:
    total = rows("SeasonTotal").model
    rows("SeasonTotal").bulk_create(
        total(
            season=season,
            player_id=player,
            bot=bot,
            points=sum(points for points, _ in sorted(each)[-20:]),
            races=len(each),
            wins=sum(home == 104 for _, home in each),
        )
        for (player, bot), each in scores.items()
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_race_events_and_leagues")]
    operations = [migrations.RunPython(convert)]

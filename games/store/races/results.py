"""Closed races' results, and the seasons' totals, derived from the games that count."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet

from games.db.batches import batches
from games.models import Game, Player, Race, Result, SeasonTotal
from games.store.races import points
from games.store.races.points import Score

# A total's bot, points, races and wins.
Row = tuple[bool, int, int, int]


def season_of(race: Race) -> str | None:
    return race.id[:7] if race.is_daily else None


def dailies_of(season: str) -> QuerySet[Race]:
    first = date.fromisoformat(f"{season}-01")
    return Race.objects.filter(day__gte=first, day__lt=(first + timedelta(days=31)).replace(day=1))


def stored(race: Race) -> dict[str, Score]:
    rows = race.results.values_list("player", *Score._fields)
    return {player: Score(*score) for player, *score in rows}


def derive(race: Race) -> dict[str, Score]:
    if not race.closed_at:
        return {}
    games = Game.objects.filter(race=race, ranked=True, voided=False)
    fields: dict[bool, dict[str, tuple[Any, int]]] = {False: {}, True: {}}
    for player, bot, home, ms in games.values_list("player", "player__bot", "best_home", "best_ms"):
        fields[bot][player] = ((-home, ms), home)
    return points.scores(fields[False]) | points.scores(fields[True])


def rewrite(race: Race) -> None:
    """After a close or a ruling, with the race's row locked."""
    before, after = stored(race), derive(race)
    if before == after:
        return
    race.results.all().delete()
    Result.objects.bulk_create(
        Result(race=race, player_id=player, **score._asdict()) for player, score in after.items()
    )
    if season := season_of(race):
        retotal(season, [id for id in before | after if before.get(id) != after.get(id)])


def stored_totals(season: str, players: Collection[str]) -> dict[str, Row]:
    totals = SeasonTotal.objects.filter(season=season, player__in=players)
    rows = totals.values_list("player", "bot", "points", "races", "wins")
    return {row[0]: row[1:] for row in rows}


def derive_totals(season: str, players: Collection[str]) -> dict[str, Row]:
    results = Result.objects.filter(race__in=dailies_of(season), player__in=players)
    scores = defaultdict[str, dict[str, Score]](dict)
    for player, race, *score in results.values_list("player", "race", *Score._fields):
        scores[player][race] = Score(*score)
    bots = set(Player.objects.filter(id__in=players, bot=True).values_list("id", flat=True))
    return {
        player: (player in bots, *points.total(each, points.SEASON_BEST))
        for player, each in scores.items()
    }


def retotal(season: str, players: Collection[str]) -> None:
    """Add these players' results up again, inside a transaction."""
    for some in batches(players):
        # Two dailies can change at once, and each must add up what the other has stored.
        locked = Player.objects.select_for_update(no_key=True).filter(id__in=some).order_by("id")
        totals = derive_totals(season, list(locked.values_list("id", flat=True)))
        SeasonTotal.objects.filter(season=season, player__in=some).delete()
        SeasonTotal.objects.bulk_create(
            SeasonTotal(season=season, player_id=id, bot=bot, points=sum, races=races, wins=wins)
            for id, (bot, sum, races, wins) in totals.items()
        )

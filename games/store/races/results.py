"""Closed races' results, and the seasons' totals, derived from the games that count."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import QuerySet

from games.db.batches import batches
from games.models import Game, LeagueResult, Player, Race, Result, SeasonTotal
from games.store.races import league_results, points
from games.store.races.points import Run, Score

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


def scoring(race: Race) -> QuerySet[Game]:
    """The games that earn points, and that others earn points for beating."""
    games = Game.objects.filter(race=race, ranked=True, voided=False)
    return games if race.scores_idle else games.filter(Game.with_a_move())


def runs(games: QuerySet[Game], by: str) -> dict[str, Run]:
    rows = games.values_list(by, "best_home", "best_ms")
    return {id: Run((-home, ms), home) for id, home, ms in rows}


def derive(race: Race) -> dict[str, Score]:
    if not race.closed_at:
        return {}
    people, bots = (runs(scoring(race).filter(player__bot=bot), "player") for bot in (False, True))
    return points.scores(people) | points.scores(bots)


def league_corrections(race: Race) -> list[LeagueResult]:
    return league_results.corrections(race, runs(scoring(race), "id")) if race.closed_at else []


def rewrite(race: Race) -> None:
    """After a close or a ruling, with the race's row locked."""
    league_results.correct(league_corrections(race))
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

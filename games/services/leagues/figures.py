"""What a race adds up to for one player, and a player's dailies over time."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Q

from games.messages.races import Standing
from games.messages.tables import TableRow
from games.models import Game, League, Player, Race
from games.services import lookup
from games.services.leagues import seasons, tables
from games.services.players import memberships, statistics
from games.services.standings import standings
from games.store.races import results

CHARTED = timedelta(days=90)
_MONTHS_SHOWN = 12


@dataclass(frozen=True)
class Figures:
    """Points are None until the player's game has ended, and where no table counts the race."""

    # Among the whole field, as the season and a running total count them.
    points: int | None
    league_points: int | None
    personal_best: bool
    streak: int
    season: str | None
    season_row: TableRow | None
    series_row: TableRow | None


def of(race: Race, player: Player) -> Figures:
    you = standings.row_of(race, player.id)
    season, series = results.season_of(race), tables.series(race)
    points, league_points, personal_best = None, None, False
    if you and you["game"] and you["status"] != Game.Status.PLAYING:
        personal_best = statistics.is_personal_best(lookup.games().get(id=you["game"]))
        moved = results.scoring(race).filter(id=you["game"]).exists()
        if season or series:
            points = standings.points_of(race, you) if moved else 0
        if moved and race.league:
            league_points = _league_points(race, race.league, you)
    return Figures(
        points=points,
        league_points=league_points,
        personal_best=personal_best,
        streak=statistics.of(player).streak if season else 0,
        season=season,
        season_row=seasons.row_of(season, player.id, bots=player.bot) if season else None,
        series_row=tables.row_of(series, player.id) if series else None,
    )


def _league_points(race: Race, league: League, you: Standing) -> int | None:
    if you["player"]["bot"] or not league.covers(race.league_day):
        return None
    if race.closed_at:
        stored = race.league_results.filter(game=you["game"])
        return stored.values_list("points", flat=True).first()
    if not memberships.is_member(league.id, you["player"]["id"]):
        return None
    return standings.points_of(race, you, Q(player__memberships__league=league))


def daily_points(player: Player) -> list[tuple[date, int]]:
    """The points of each daily in the player's latest `CHARTED` days, earliest first."""
    dailies = player.results.filter(race__kind=Race.Kind.DAILY).order_by("-race_id")
    rows = dailies.values_list("race__day", "points")[: CHARTED.days]
    latest = [(day, points) for day, points in rows if day]
    return [(day, points) for day, points in reversed(latest) if latest[0][0] - day < CHARTED]


def monthly_points(player: Player) -> list[tuple[str, int]]:
    """The player's totals in their latest seasons, latest first."""
    return list(player.totals.order_by("-season").values_list("season", "points")[:_MONTHS_SHOWN])

"""The points behind a league's table: its members against its races, and today's daily."""

from dataclasses import dataclass

from games.messages.tables import TableRow
from games.models import Game, League, Race
from games.services import days, lookup
from games.services.leagues import leagues, tables
from games.store.races import points
from games.store.races.points import Score


@dataclass(frozen=True)
class Cell:
    score: Score
    # False where the table takes only a member's best races, and this is not among them.
    counted: bool


@dataclass(frozen=True)
class Grid:
    """The races, latest first, and each row of the table with a cell for each that it ran."""

    races: list[Race]
    rows: list[tuple[TableRow, list[Cell | None]]]


def of(whole: tables.Tally, most: int | None = None) -> Grid:
    run = lookup.races().filter(id__in=list(whole.scores))
    races = list(run.order_by("-entries_end_at", "id")[:most])
    return Grid(races, [(row, _cells(whole, row["player"]["id"], races)) for row in whole.rows])


def today(league: League) -> list[tuple[Game, Score]] | None:
    """The members' games in today's daily as they stand, best first, if the league counts it."""
    day = days.today()
    if not (league.dailies and (league.first_day or day) <= day <= (league.last_day or day)):
        return None
    people = list(leagues.members(league).filter(bot=False).values_list("id", flat=True))
    # Through the entries, whose key finds a member's game without reading anyone else's.
    entered = lookup.games().filter(entry__race=day.isoformat(), entry__player__in=people)
    games = [game for game in entered if not game.voided]
    scores = points.scores({g.id: ((-g.best_home, g.best_ms), g.best_home) for g in games})
    return sorted(((game, scores[game.id]) for game in games), key=lambda row: row[1].place)


def _cells(whole: tables.Tally, player: str, races: list[Race]) -> list[Cell | None]:
    run = {race: field[player] for race, field in whole.scores.items() if player in field}
    counted = set(points.one_a_day(run)[: whole.best])
    return [Cell(run[race.id], race.id in counted) if race.id in run else None for race in races]

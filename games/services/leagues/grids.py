"""The points behind a league's table: its members against its races, and the open dailies."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.messages.tables import TableRow
from games.models import Game, League, Race
from games.services import days, lookup, veil
from games.services.leagues import tables
from games.store.races import points, results
from games.store.races.points import Score


class Cell(NamedTuple):
    score: Score
    # False where the table takes only a member's best races, and this is not among them.
    counted: bool


@dataclass(frozen=True)
class Grid:
    """The races, latest first, and each row of the table with a cell for each that it ran."""

    races: list[Race]
    rows: list[tuple[TableRow, list[Cell | None]]]


@dataclass(frozen=True)
class Provisional:
    """The members' games in a daily that has not closed, best first."""

    race: Race
    rows: list[tuple[Game, Score]]


def of(whole: tables.Tally, rows: Iterable[TableRow], most: int | None = None) -> Grid:
    run = lookup.races().in_bulk(whole.races[:most])
    races = [run[id] for id in whole.races[:most] if id in run]
    return Grid(races, [(row, _cells(whole, row["player"]["id"], races)) for row in rows])


def provisional(league: League, viewer: veil.Viewer, most: int | None) -> list[Provisional]:
    """Today's daily, and any earlier one whose last game is still running, latest first."""
    if not league.dailies:
        return []
    first, last = league.days
    races = lookup.races().filter(closed_at=None, day__range=(first, min(last, days.today())))
    return [Provisional(race, _rows(league, race, viewer, most)) for race in races.order_by("-day")]


def _rows(
    league: League, race: Race, viewer: veil.Viewer, most: int | None
) -> list[tuple[Game, Score]]:
    # Through the entries, whose key finds a member's game without reading anyone else's.
    people = league.memberships.filter(player__bot=False).values("player")
    entered = race.entries.filter(player__in=people).values("game")
    theirs = results.scoring(race).filter(id__in=entered)
    scores = points.scores(results.runs(theirs, "player"))
    order = sorted(scores, key=lambda player: (scores[player].place, player))
    shown = dict.fromkeys(order[:most] + [player for player in order if player == viewer])
    games = {
        it.player_id: it for it in lookup.games().filter(entry__race=race, entry__player__in=shown)
    }
    return [(games[player], scores[player]) for player in shown if player in games]


def _cells(whole: tables.Tally, player: str, races: list[Race]) -> list[Cell | None]:
    run, dropped = whole.scores[player], whole.dropped[player]
    return [Cell(run[it.id], it.id not in dropped) if it.id in run else None for it in races]

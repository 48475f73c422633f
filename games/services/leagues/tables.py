"""Adding up a few people's scores into a table, and paging through one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from games.messages import games as shapes
from games.messages.tables import Table, TableRow, Terms
from games.models import Player, Race, Result
from games.services import cursors, veil
from games.store.races import points, results
from games.store.races.points import Score

PAGE_SIZE = 100
SERIES_LENGTH = 100

# By player, and then by race.
Scores = Mapping[str, Mapping[str, Score]]


@dataclass(frozen=True)
class Tally:
    """Every row of a table, and what is behind them."""

    terms: Terms
    rows: list[TableRow]
    scores: Scores
    # By player, the races that are not among their best.
    dropped: Mapping[str, Collection[str]]
    # Latest first.
    races: list[str]


def tally(
    terms: Terms,
    races: list[str],
    scores: Scores,
    players: Iterable[shapes.Player],
    left: Collection[str] = (),
) -> Tally:
    best = terms["best"]
    totals = [(it, points.total(scores[it["id"]], best)) for it in players if it["id"] in scores]
    totals.sort(key=lambda row: (-row[1].points, row[0]["id"]))
    dropped = {id: own.keys() - points.one_a_day(own)[:best] for id, own in scores.items()}
    return Tally(terms, placed(totals, left=left), scores, dropped, races)


def series(race: Race) -> Tally | None:
    """The running total of the rematches that a race belongs to, if it belongs to any.

    An earlier race that is still being run is counted as it stands.
    """
    if not (race.series or race.rematch_id):
        return None
    first, latest = race.series or race.id, race.run_so_far()[:SERIES_LENGTH]
    scores = defaultdict[str, dict[str, Score]](dict)
    closed = Result.objects.filter(race__in=latest, player__bot=False)
    for player, race_id, *score in closed.values_list("player", "race", *Score._fields):
        scores[player][race_id] = Score(*score)
    for earlier in still_running(race):
        field = results.runs(results.scoring(earlier).filter(player__bot=False), "player")
        for player, standing in points.scores(field).items():
            scores[player][earlier.id] = standing
    terms = Terms(id=first, name="Running total", best=None, joining=None, ended=False)
    return tally(terms, [], scores, map(shapes.player, Player.objects.filter(id__in=scores)))


def still_running(race: Race) -> list[Race]:
    """The earlier races in a rematch's run that have not closed."""
    if not race.series:
        return []
    return list(race.run_so_far().filter(closed_at=None).exclude(id=race.id))


def page(whole: Tally, viewer: veil.Viewer, cursor: str = "") -> Table:
    rows = whole.rows
    if cursor:
        total, player_id = read_cursor(cursor)
        rows = [row for row in rows if (-row["points"], row["player"]["id"]) > (-total, player_id)]
    return table(whole.terms, rows, row_of(whole, viewer))


def top(whole: Tally, viewer: veil.Viewer, count: int | None = None) -> Table:
    return {**whole.terms, "rows": whole.rows[:count], "you": row_of(whole, viewer), "next": None}


def row_of(whole: Tally, viewer: veil.Viewer) -> TableRow | None:
    return next((row for row in whole.rows if row["player"]["id"] == viewer), None)


def table(terms: Terms, rows: list[TableRow], you: TableRow | None) -> Table:
    """The first page of these rows."""
    following = None
    if len(rows) > PAGE_SIZE:
        last = rows[PAGE_SIZE - 1]
        following = cursors.write(last["points"], 0, last["player"]["id"])
    return {**terms, "rows": rows[:PAGE_SIZE], "you": you, "next": following}


def read_cursor(cursor: str) -> tuple[int, str]:
    total, _, player_id = cursors.read(cursor, (2**31 - 1, 0))
    return total, player_id


def placed(
    totals: Collection[tuple[shapes.Player, points.Total]],
    ahead: int = 0,
    level: Iterable[int] = (),
    left: Collection[str] = (),
) -> list[TableRow]:
    """Of the players on earlier pages, `ahead` beat the last, and `level` has the others' keys."""
    places = points.Places([*level, *(-total.points for _, total in totals)], ahead)
    return [
        TableRow(
            place=places.of(-score),
            player=player,
            points=score,
            races=races,
            wins=wins,
            left=player["id"] in left,
        )
        for player, (score, races, wins) in totals
    ]

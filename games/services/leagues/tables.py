"""Adding up the results of a few races among a few people, when someone asks."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from games.messages import games as shapes
from games.messages.tables import Table, TableRow
from games.models import Player, Race, Result
from games.services import cursors, veil
from games.store.races import points
from games.store.races.points import Score

PAGE_SIZE = 100
SERIES_LENGTH = 100


@dataclass(frozen=True)
class Tally:
    """Every row of a table, and by race and then player the scores behind it."""

    id: str
    name: str
    best: int | None
    rows: list[TableRow]
    scores: dict[str, dict[str, Score]]


def tally(
    table_id: str, name: str, best: int | None, races: QuerySet[Race], people: QuerySet[Player]
) -> Tally:
    """Each race is scored afresh, as if only these people had run it."""
    players = {player.id: shapes.player(player) for player in people.filter(bot=False)}
    results = Result.objects.filter(player__in=players, race__in=races.values("id"))
    fields = defaultdict[str, dict[str, tuple[int, int]]](dict)
    for race, player, place, home in results.values_list("race", "player", "place", "home"):
        fields[race][player] = (place, home)
    scores = {race: points.scores(field) for race, field in fields.items()}

    by_player = defaultdict[str, dict[str, Score]](dict)
    for race, field in scores.items():
        for player, score in field.items():
            by_player[player][race] = score
    totals = [(players[id], points.total(each, best)) for id, each in by_player.items()]
    totals.sort(key=lambda row: (-row[1].points, row[0]["id"]))
    return Tally(table_id, name, best, placed(totals), scores)


def series(race: Race) -> Tally | None:
    """The running total of the rematches that a race belongs to, if it belongs to any."""
    if not (race.series or race.rematch_id):
        return None
    first = race.series or race.id
    run = Race.objects.filter(series=first) | Race.objects.filter(id=first)
    latest = run.filter(created_at__lte=race.created_at).order_by("-created_at")[:SERIES_LENGTH]
    people = Player.objects.filter(id__in=Result.objects.filter(race__in=latest).values("player"))
    return tally(first, "Running total", None, latest, people)


def page(whole: Tally, viewer: veil.Viewer, cursor: str = "") -> Table:
    rows = whole.rows
    if cursor:
        total, player_id = read_cursor(cursor)
        rows = [row for row in rows if (-row["points"], row["player"]["id"]) > (-total, player_id)]
    return table(whole.id, whole.name, whole.best, rows, row_of(whole, viewer))


def unpaged(whole: Tally, viewer: veil.Viewer) -> Table:
    return {**page(whole, viewer), "rows": whole.rows, "next": None}


def row_of(whole: Tally, viewer: veil.Viewer) -> TableRow | None:
    return next((row for row in whole.rows if row["player"]["id"] == viewer), None)


def table(
    table_id: str, name: str, best: int | None, rows: list[TableRow], you: TableRow | None
) -> Table:
    """The first page of these rows."""
    following = None
    if len(rows) > PAGE_SIZE:
        last = rows[PAGE_SIZE - 1]
        following = cursors.write(last["points"], 0, last["player"]["id"])
    shown = rows[:PAGE_SIZE]
    return Table(id=table_id, name=name, best=best, rows=shown, you=you, next=following)


def read_cursor(cursor: str) -> tuple[int, str]:
    total, _, player_id = cursors.read(cursor, (2**31 - 1, 0))
    return total, player_id


def placed(
    totals: Collection[tuple[shapes.Player, points.Total]],
    ahead: int = 0,
    level: Iterable[int] = (),
) -> list[TableRow]:
    """Of the players on earlier pages, `ahead` beat the last, and `level` has the others' keys."""
    places = points.Places([*level, *(-total.points for _, total in totals)], ahead)
    return [
        TableRow(place=places.of(-score), player=player, points=score, races=races, wins=wins)
        for player, (score, races, wins) in totals
    ]

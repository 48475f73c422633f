"""The season: the table of a month's dailies, read from totals that are kept as races close."""

import re
from datetime import date

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.messages import games as shapes
from games.messages.tables import Medal, Table, TableRow, Terms
from games.models import Player, Race, SeasonTotal
from games.services import days, lookup, veil
from games.services.leagues import tables
from games.store.races.points import SEASON_BEST, Places, Total

_MONTH = re.compile(r"[2-9][0-9]{3}-(0[1-9]|1[0-2])")
_MEDALS = 3


def current() -> str:
    return days.today().strftime("%Y-%m")


def find(name: str) -> str:
    """A season's id, from `current` or a month that has begun, such as `2026-12`."""
    if name == "current":
        return current()
    if not _MONTH.fullmatch(name) or name > current():
        raise lookup.missing("season")
    return name


def first_day(season: str) -> date:
    return date.fromisoformat(f"{season}-01")


def page(season: str, viewer: veil.Viewer, cursor: str = "", *, bots: bool = False) -> Table:
    totals = _totals(season, bots)
    better, level = 0, []
    if cursor:
        points, player_id = tables.read_cursor(cursor)
        better = totals.filter(points__gt=points).count()
        level = [-points] * totals.filter(points=points, player__lte=player_id).count()
        totals = totals.filter(Q(points__lt=points) | Q(player__gt=player_id), points__lte=points)
    rows = list(map(_unplaced, _in_order(totals)[: tables.PAGE_SIZE + 1]))
    return _table(season, tables.placed(rows, better, level), row_of(season, viewer, bots=bots))


def row_of(season: str, viewer: veil.Viewer, *, bots: bool = False) -> TableRow | None:
    if viewer is None:
        return None
    totals = _totals(season, bots)
    mine = totals.select_related("player").filter(player=viewer).first()
    if mine is None:
        return None
    return tables.placed([_unplaced(mine)], totals.filter(points__gt=mine.points).count())[0]


def medals(player: Player) -> list[Medal]:
    """The player's places in the top three of finished seasons, latest first."""
    running = Race.objects.filter(kind=Race.Kind.DAILY, closed_at=None).order_by("id").first()
    unfinished = min(current(), running.id[:7]) if running else current()
    field = SeasonTotal.objects.filter(season=OuterRef("season"), bot=Value(player.bot))
    leading = field.order_by("-points").values("points")
    tops = {f"top{n}": Coalesce(Subquery(leading[n : n + 1]), 0) for n in range(_MEDALS)}
    totals = player.totals.filter(season__lt=unfinished, points__gt=0).annotate(**tops)
    places = (
        Medal(season=season, place=Places(-top for top in top_points).of(-points))
        for season, points, *top_points in totals.order_by("-season").values_list(
            "season", "points", *tops
        )
    )
    return [medal for medal in places if medal["place"] <= _MEDALS]


def _totals(season: str, bots: bool) -> QuerySet[SeasonTotal]:
    # Django would write `NOT bot`, which SQLite cannot look up in the table's index.
    return SeasonTotal.objects.filter(season=season, bot=Value(bots))


def _in_order(totals: QuerySet[SeasonTotal]) -> QuerySet[SeasonTotal]:
    return totals.select_related("player").order_by("-points", "player")


def _table(season: str, rows: list[TableRow], you: TableRow | None) -> Table:
    name, ended = first_day(season).strftime("%B %Y"), season < current()
    terms = Terms(id=season, name=name, best=SEASON_BEST, joining=None, ended=ended)
    return tables.table(terms, rows, you)


def _unplaced(total: SeasonTotal) -> tuple[shapes.Player, Total]:
    return shapes.player(total.player), Total(total.points, total.races, total.wins)

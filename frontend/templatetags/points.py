"""How templates write places, seasons and a table for a chat, and chart a player's points."""

from datetime import date, timedelta
from typing import Any

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize
from django.utils.safestring import mark_safe

from games.engine.cards import DECK_SIZE
from games.messages.tables import Table, TableRow
from games.services.leagues import seasons
from games.services.leagues.grids import Cell
from games.store.races.points import BONUS

register = template.Library()
register.filter("ordinal", ordinal)
register.filter("first_day", seasons.first_day)

_MOST_POINTS = DECK_SIZE + BONUS
# So that a first result is a bar, and not the whole chart.
_FEWEST_DAYS = 21
_ROWS_FOR_A_CHAT = 30
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@register.simple_tag
def chat_text(table: Table, heading: str, link: str) -> str:
    """The first rows of a table, and the viewer's own, as plain text."""
    rows = table["rows"][:_ROWS_FOR_A_CHAT]
    cut = len(table["rows"]) > len(rows)
    own = [you] if (you := table["you"]) and you not in rows else []
    lines = [*map(_chat_line, rows), *["…"] * (cut or bool(own)), *map(_chat_line, own)]
    return "\n".join([f"{settings.RANKFILE_NAME} {heading}: {table['name']}", *lines, link])


@register.simple_tag
def grid_cells(cells: list[Cell | None]) -> str:
    """A big league's grid has two thousand, which is most of the page's cost in a template."""

    def shown(cell: Cell) -> str:
        tag = "s" if not cell.counted else "b" if cell.score.place == 1 else ""
        return f"<{tag}>{cell.score.points:d}</{tag}>" if tag else f"{cell.score.points:d}"

    return mark_safe("".join(f'<td class="number">{shown(it) if it else "–"}</td>' for it in cells))


def _chat_line(row: TableRow) -> str:
    place = _MEDALS.get(row["place"], f"{row['place']}.")
    return f"{place} {row['player']['name']}: {row['points']} point{pluralize(row['points'])}"


@register.inclusion_tag("league/chart.html")
def points_chart(days: list[tuple[date, int]]) -> dict[str, Any]:
    """A bar for each day, earliest first. Lengths are in hundredths of the chart's sides."""
    first = days[0][0]
    span = max(_FEWEST_DAYS, (days[-1][0] - first).days + 1)
    bars = [
        {
            "day": day,
            "points": points,
            "x": 100 * (day - first).days / span,
            "y": 100 - _height(points),
            "height": _height(points),
        }
        for day, points in days
    ]
    return {
        "bars": bars,
        "width": 80 / span,
        "rules": [{"points": points, "y": 100 - _height(points)} for points in range(0, 151, 50)],
        "first": first,
        "last": first + timedelta(days=span - 1),
        "best": max(points for _, points in days),
    }


def _height(points: int) -> float:
    # A day that was raced for no points still shows.
    return max(0.5, 100 * points / _MOST_POINTS)

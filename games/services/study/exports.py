"""Files to take away: a race's standings, a league's table, and all of a player's games."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from games.models import Player, Race
from games.models.races import day_of
from games.services.leagues import grids, tables
from games.services.standings import standings
from games.services.study import records

Line = list[object]

# Where a spreadsheet could begin a formula. In much of Europe it also splits cells at a semicolon.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def standings_csv(race: Race) -> bytes:
    lines: list[Line] = [["place", "name", "bot", "status", "home", "time_ms", "player", "game"]]
    for row in standings.everyone(race):
        player = row["player"]
        who = [player["name"], "yes" if player["bot"] else "no"]
        result = [row["status"], row["home"], row["time_ms"]]
        lines.append([row["place"], *who, *result, player["id"], row["game"]])
    return _csv(lines)


def league_csv(whole: tables.Tally) -> bytes:
    """The table, and then each member's points in each race, earliest first."""
    grid = grids.of(whole, whole.rows)
    races = map(_heading, reversed(grid.races))
    lines: list[Line] = [["place", "name", "points", "races", "wins", "player", *races]]
    for row, cells in grid.rows:
        player, totals = row["player"], [row["points"], row["races"], row["wins"]]
        points = [cell and cell.score.points for cell in reversed(cells)]
        lines.append([row["place"], player["name"], *totals, player["id"], *points])
    return _csv(lines)


class _Unsent(io.RawIOBase):
    """A file that cannot seek, so `zipfile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def games_zip(player: Player) -> Iterator[bytes]:
    """The archive in parts, each of which reads one game."""
    unsent = _Unsent()
    with zipfile.ZipFile(unsent, "w", zipfile.ZIP_DEFLATED) as archive:
        for game, record in records.export_all(player):
            archive.writestr(f"{day_of(game.created_at)}-{game.id}.rfg", record)
            yield unsent.take()
    yield unsent.take()


def _heading(race: Race) -> str:
    name = "Daily" if race.is_daily else race.title or "Race"
    return f"{race.day or day_of(race.starts_at or race.created_at)} {name}"


def _csv(lines: list[Line]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in line]
        for line in lines
    )
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    return text.getvalue().encode("utf-8-sig")

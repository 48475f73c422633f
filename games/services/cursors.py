"""Cursors: the sort key of a page's last row, as opaque text."""

import re

from games.engine.errors import Malformed

_CURSOR = re.compile(r"([0-9]{1,17})\.([0-9]{1,17})\.([A-Za-z0-9]{12})")


def write(major: int, minor: int, game_id: str) -> str:
    return f"{major}.{minor}.{game_id}"


def read(cursor: str, most: tuple[int, int]) -> tuple[int, int, str]:
    match = _CURSOR.fullmatch(cursor)
    if not match or int(match[1]) > most[0] or int(match[2]) > most[1]:
        raise Malformed('That is not a cursor. Pass the "next" of the previous page unchanged.')
    return int(match[1]), int(match[2]), match[3]

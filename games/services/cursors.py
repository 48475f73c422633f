"""Cursors: the sort key of a page's last row, as opaque text."""

import re
from datetime import UTC, datetime
from typing import TypeVar

from django.db.models import Q, QuerySet

from games.engine.errors import Malformed
from games.models import Game, Race

M = TypeVar("M", Game, Race)

_CURSOR = re.compile(r"([0-9]{1,17})\.([0-9]{1,17})\.([A-Za-z0-9-]{1,12})")
# The last second of the year 9998, and of a second.
_LATEST = (253370764799, 999_999)


def write(major: int, minor: int, row_id: str) -> str:
    return f"{major}.{minor}.{row_id}"


def read(cursor: str, most: tuple[int, int]) -> tuple[int, int, str]:
    match = _CURSOR.fullmatch(cursor)
    if not match or int(match[1]) > most[0] or int(match[2]) > most[1]:
        raise Malformed('That is not a cursor. Pass the "next" of the previous page unchanged.')
    return int(match[1]), int(match[2]), match[3]


def newest_first(rows: QuerySet[M], cursor: str | None, size: int) -> tuple[list[M], str | None]:
    """A page of rows, and the cursor for those after them."""
    if cursor:
        seconds, micros, row_id = read(cursor, _LATEST)
        at = datetime.fromtimestamp(seconds, UTC).replace(microsecond=micros)
        rows = rows.filter(Q(created_at__lt=at) | Q(id__lt=row_id), created_at__lte=at)
    found = list(rows.order_by("-created_at", "-id")[: size + 1])
    if len(found) <= size:
        return found, None
    last = found[size - 1]
    at = last.created_at
    return found[:size], write(int(at.timestamp()), at.microsecond, last.id)

"""Finding rows by an id that a client supplied, and the rows to show in lists."""

import re
from typing import TypeVar

from django.db.models import Model, QuerySet

from games.db.prepared import prepared
from games.engine.errors import NotFound
from games.models import Game, Race

M = TypeVar("M", bound=Model)

_ID = re.compile(r"[A-Za-z0-9-]{1,12}")


def is_id(text: str) -> bool:
    """Anything else is kept from the database, which would choke on a NUL."""
    return _ID.fullmatch(text) is not None


def missing(noun: str) -> NotFound:
    return NotFound(f"There is no such {noun}. Check that the link or id is complete.")


def by_id(rows: QuerySet[M], row_id: str, noun: str) -> M:
    row = rows.filter(pk=row_id).first() if is_id(row_id) else None
    if row is None:
        raise missing(noun)
    return row


def game(game_id: str) -> Game:
    if found := is_id(game_id) and _game(game_id):
        return found[0]
    raise missing("game")


def race(race_id: str) -> Race | None:
    """Whole, and with its host."""
    return next(iter(_race(race_id)), None) if is_id(race_id) else None


def races() -> QuerySet[Race]:
    """Races with their hosts, and without their bulky secrets."""
    return Race.objects.select_related("host").defer("deck", "winning_line")


def games() -> QuerySet[Game]:
    """Games with what it takes to show them, and without their bulky columns."""
    rows = Game.objects.select_related("player", "race")
    return rows.defer("track", "race__deck", "race__winning_line")


@prepared
def _game(game_id: str) -> QuerySet[Game]:
    return games().filter(id=game_id)


@prepared
def _race(race_id: str) -> QuerySet[Race]:
    return Race.objects.select_related("host").filter(id=race_id)

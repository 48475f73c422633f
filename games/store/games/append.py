"""The transaction that adds events to running games."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

import orjson
from django.db import IntegrityError, connections, transaction

from games.engine.events import Event
from games.engine.game import State
from games.store.games import codec
from games.store.games.cache import Folded
from games.store.games.derived import scored, summarise

# Plain SQL, because model instances would cost more than all the rest of a move.
INSERT_EVENTS = 'INSERT INTO games_gameevent (game_id, seq, kind, payload, "at") VALUES {rows}'
# Most moves send no card home, and then need not touch the indexes behind the standings.
_MOVED = (
    "UPDATE games_game SET seq = column4, elapsed_ms = column5, away_ms = column6, "
    "moved_at = column7"
)
_SCORED = (
    ", status = column8, home = column9, best_home = column10, best_ms = column11, "
    "track = CAST(column12 AS {json}), deadline = CASE WHEN column8 = 'playing' THEN deadline END"
)
# Time can be called or given back behind a cache's back, so a game's row has the last word on it.
_IN_TIME = (
    " FROM (VALUES {rows}) AS moved "
    "WHERE id = column1 AND (deadline IS NULL OR deadline >= column2) AND paused_ms = column3"
)
_ADVANCE, _SCORE = _MOVED + _IN_TIME, _MOVED + _SCORED + _IN_TIME
# The order of `locks.in_order`. An update takes its rows in any order that suits it.
_LOCK = "SELECT 1 FROM games_game WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE"
_ROWS_A_STATEMENT = 500


class Append(NamedTuple):
    before: State
    events: Sequence[Event]
    after: Folded
    at: datetime


def commit(appends: Sequence[Append]) -> None:
    """Store all of them or none. `IntegrityError` means that one was decided on an old state.

    They must come in order of game. Inserting an event locks its `seq` against any rival, so
    that order keeps two processes from each holding what the other wants.
    """
    connection = connections["default"]
    instant = connection.ops.adapt_datetimefield_value
    rows: dict[str, list[tuple[Any, ...]]] = {INSERT_EVENTS: [], _ADVANCE: [], _SCORE: []}
    for before, events, after, at in appends:
        state, stamp = after.state, instant(at)
        for event in events:
            kind, payload = codec.encode(event)
            rows[INSERT_EVENTS].append(
                (after.id, event.seq, kind, orjson.dumps(payload).decode(), stamp)
            )
        in_time_at = instant(after.counts_from) if state.status == "timed_out" else stamp
        timely = (after.id, in_time_at, after.paused_ms)
        moved = (*timely, state.seq, state.elapsed_ms, state.away_ms, stamp)
        if scored(before, state):
            summary = summarise(state, after.counts_from, at)
            score = (state.status, summary.home, summary.best_home, summary.best_ms)
            rows[_SCORE].append((*moved, *score, orjson.dumps(summary.track).decode()))
        else:
            rows[_ADVANCE].append(moved)

    with transaction.atomic():
        write_rows(INSERT_EVENTS, rows.pop(INSERT_EVENTS))
        if len(appends) > 1 and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(_LOCK, [[change.after.id for change in appends]])
        for statement, values in rows.items():
            if write_rows(statement, values) != len(values):
                raise IntegrityError("A move came after its game's deadline, or an outage")


def write_rows(statement: str, rows: Sequence[tuple[Any, ...]]) -> int:
    """Run a statement on many rows at once, and give how many it changed.

    `executemany` gives up the interpreter at each row, and on a busy server queues for it again.
    """
    connection, changed = connections["default"], 0
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        places = ",".join(["(" + ",".join(["%s"] * len(some[0])) + ")"] * len(some))
        sql = statement.format(rows=places, json=connection.data_types["JSONField"])
        with connection.cursor() as cursor:
            cursor.execute(sql, list(chain.from_iterable(some)))
            changed += cursor.rowcount
    return changed

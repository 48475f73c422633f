"""The transaction that adds events to running games."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from django.db import IntegrityError, connections, transaction

from games.engine.events import Event
from games.engine.game import State
from games.store import codec
from games.store.cache import Folded
from games.store.derived import scored, summarise

# Plain SQL, because model instances would cost more than all the rest of a move.
INSERT_EVENT = (
    'INSERT INTO games_gameevent (game_id, seq, kind, payload, "at") VALUES (%s, %s, %s, %s, %s)'
)
# Time can be called on a game behind a cache's back, so its row has the last word on the deadline.
_IN_TIME = "WHERE id = %s AND (deadline IS NULL OR deadline >= %s)"
# Most moves send no card home, and then need not touch the indexes behind the standings.
_ADVANCE = f"UPDATE games_game SET seq = %s, elapsed_ms = %s, moved_at = %s {_IN_TIME}"
_SCORE = (
    "UPDATE games_game SET seq = %s, elapsed_ms = %s, moved_at = %s, status = %s, home = %s, "
    "best_home = %s, best_ms = %s, track = %s, deadline = CASE WHEN %s THEN deadline END "
    + _IN_TIME
)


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
    rows: dict[str, list[tuple[Any, ...]]] = {INSERT_EVENT: [], _ADVANCE: [], _SCORE: []}
    for before, events, after, at in appends:
        state, stamp = after.state, instant(at)
        for event in events:
            kind, payload = codec.encode(event)
            rows[INSERT_EVENT].append(
                (after.id, event.seq, kind, orjson.dumps(payload).decode(), stamp)
            )
        in_time = (after.id, instant(after.started_at) if state.status == "timed_out" else stamp)
        if scored(before, state):
            summary = summarise(state, after.started_at, at)
            rows[_SCORE].append(
                (
                    *(state.seq, state.elapsed_ms, stamp, state.status),
                    *(summary.home, summary.best_home, summary.best_ms),
                    *(orjson.dumps(summary.track).decode(), state.status == "playing", *in_time),
                )
            )
        else:
            rows[_ADVANCE].append((state.seq, state.elapsed_ms, stamp, *in_time))

    with transaction.atomic(), connection.cursor() as cursor:
        for statement, values in rows.items():
            if values:
                cursor.executemany(statement, values)
                if cursor.rowcount != len(values):
                    raise IntegrityError("A move came after its game's deadline")

"""The transaction that adds events to running games."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from django.db import connections, transaction

from games.engine.events import Event
from games.engine.game import State
from games.store import codec
from games.store.cache import Folded
from games.store.derived import scored, summarise

# Plain SQL, because model instances would cost more than all the rest of a move.
_INSERT = (
    'INSERT INTO games_gameevent (game_id, seq, kind, payload, "at") VALUES (%s, %s, %s, %s, %s)'
)
# Most moves send no card home, and then need not touch the indexes behind the standings.
_ADVANCE = "UPDATE games_game SET seq = %s, elapsed_ms = %s, moved_at = %s WHERE id = %s"
_SCORE = (
    "UPDATE games_game SET seq = %s, elapsed_ms = %s, moved_at = %s, status = %s, home = %s, "
    "best_home = %s, best_ms = %s, track = %s, deadline = %s WHERE id = %s"
)


class Append(NamedTuple):
    before: State
    events: Sequence[Event]
    after: Folded
    at: datetime


def commit(appends: Sequence[Append]) -> None:
    """Store all of them or none. `IntegrityError` means that one's `seq` was taken.

    They must come in order of game. Inserting an event locks its `seq` against any rival, so
    that order keeps two processes from each holding what the other wants.
    """
    connection = connections["default"]
    instant = connection.ops.adapt_datetimefield_value
    rows: dict[str, list[tuple[Any, ...]]] = {_INSERT: [], _ADVANCE: [], _SCORE: []}
    for before, events, after, at in appends:
        state, stamp = after.state, instant(at)
        for event in events:
            kind, payload = codec.encode(event)
            rows[_INSERT].append((after.id, event.seq, kind, orjson.dumps(payload).decode(), stamp))
        if scored(before, state):
            summary = summarise(state, after.started_at, at)
            rows[_SCORE].append(
                (
                    *(state.seq, state.elapsed_ms, stamp, state.status),
                    *(summary.home, summary.best_home, summary.best_ms),
                    *(orjson.dumps(summary.track).decode(), instant(summary.deadline), after.id),
                )
            )
        else:
            rows[_ADVANCE].append((state.seq, state.elapsed_ms, stamp, after.id))

    with transaction.atomic(), connection.cursor() as cursor:
        for statement, values in rows.items():
            if values:
                cursor.executemany(statement, values)

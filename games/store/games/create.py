"""Storing a new game."""

from collections.abc import Sequence
from datetime import datetime

import orjson
from django.conf import settings
from django.db import connection, transaction

from games.engine.events import Dealt, Event
from games.engine.game import fold
from games.models import Game
from games.store.games import cache, codec
from games.store.games.append import INSERT_EVENTS, write_rows
from games.store.games.cache import Folded
from games.store.games.derived import summarise


def create(game: Game, dealt: Dealt, events: Sequence[Event] = ()) -> Game:
    """Save an unsaved row with its deal and any events it starts with, whole or not at all."""
    create_all([game], dealt, events)
    return game


def create_all(games: Sequence[Game], dealt: Dealt, events: Sequence[Event] = ()) -> None:
    # The rows are ready before the transaction begins, since on SQLite it holds up every move.
    state, encoded = fold(dealt, events), [codec.encode_deal(dealt), *map(codec.encode, events)]
    payloads = [(kind, orjson.dumps(payload).decode()) for kind, payload in encoded]
    rows = []
    for game in games:
        for column, value in summarise(state, game.started_at, game.created_at)._asdict().items():
            setattr(game, column, value)
        if settings.RANKFILE_FAIR_PLAY and game.race and not game.race.closed_at:
            game.awaits = Game.Awaits.FIRST_LOOK
        at = connection.ops.adapt_datetimefield_value(game.created_at)
        rows += [(game.id, seq, *payload, at) for seq, payload in enumerate(payloads)]

    def remember() -> None:
        for game in games:
            cache.put(Folded.of(game, state))

    if games:
        with transaction.atomic():
            Game.objects.bulk_create(games)
            write_rows(INSERT_EVENTS, rows)
            transaction.on_commit(remember)


def start_clocks(games: Sequence[Game], at: datetime) -> None:
    """For games with one start and one limit, in the transaction that creates them."""
    for game in games:
        game.deadline = game.deadline and at + (game.deadline - game.started_at)
        game.started_at = at
    if games:
        rows = Game.objects.filter(id__in=[game.id for game in games])
        rows.update(started_at=at, deadline=games[0].deadline)

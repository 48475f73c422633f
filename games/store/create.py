"""Storing a new game."""

from collections.abc import Sequence

from django.db import transaction

from games.engine.events import Dealt, Event
from games.engine.game import fold
from games.models import Game, GameEvent
from games.store import cache, codec
from games.store.cache import Folded
from games.store.derived import summarise


def create(game: Game, dealt: Dealt, events: Sequence[Event] = ()) -> Game:
    """Save an unsaved row with its deal and any events it starts with, whole or not at all."""
    state = fold(dealt, events)
    for column, value in summarise(state, game.started_at, game.created_at)._asdict().items():
        setattr(game, column, value)
    rows = [codec.encode_deal(dealt), *map(codec.encode, events)]
    with transaction.atomic():
        game.save(force_insert=True)
        GameEvent.objects.bulk_create(
            GameEvent(game=game, seq=seq, kind=kind, payload=payload, at=game.created_at)
            for seq, (kind, payload) in enumerate(rows)
        )
        transaction.on_commit(lambda: cache.put(Folded.of(game, state)))
    return game

"""Moves without a cache or a group commit: load the game, fold it, decide, and store.

It has Rankfile's engine, event reader, tables and database settings.
"""

import django

from games import clock

django.setup()

from typing import Any  # noqa: E402

import orjson  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from django.conf import settings  # noqa: E402
from django.db import transaction  # noqa: E402

from games.engine.game import decide, evolve, fold  # noqa: E402
from games.messages.frames import Frame, frame  # noqa: E402
from games.messages.requests import parse_command  # noqa: E402
from games.models import Game, GameEvent  # noqa: E402
from games.store.games import (  # noqa: E402
    codec,
    load,
)
from games.store.games.derived import summarise  # noqa: E402

if "pool" not in settings.DATABASES["default"]["OPTIONS"]:
    # Otherwise Channels would reopen SQLite for every move, and flatter the comparison.
    settings.DATABASES["default"]["CONN_MAX_AGE"] = None


def move(game: Game, text: str) -> Frame:
    state, now = fold(*load.history(game.id)), clock.now()
    clock_ms = int((now - game.started_at).total_seconds() * 1000)
    with transaction.atomic():
        for event in decide(state, parse_command(text), clock_ms):
            state, (kind, payload) = evolve(state, event), codec.encode(event)
            GameEvent.objects.create(game=game, seq=event.seq, kind=kind, payload=payload, at=now)
        Game.objects.filter(id=game.id).update(**summarise(state, game.started_at, now)._asdict())
    return frame(game.id, state)


class Table(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.game = await Game.objects.aget(id=self.scope["path"].rpartition("/")[2])
        await self.accept()

    async def receive(self, text_data: Any = None, bytes_data: Any = None) -> None:
        answer = await database_sync_to_async(move)(self.game, text_data)
        await self.send(orjson.dumps(answer).decode())


application = Table.as_asgi()

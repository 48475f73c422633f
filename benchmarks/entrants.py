"""Enters players in today's race, part of the way through: `python -m benchmarks.entrants COUNT`.

It writes each one's token, game and `seq` to `entrants.json` in the data folder.
"""

import json
import random
import sys
from datetime import timedelta

import django

from games import clock
from tests.winning import LINE

# Each has this many moves of the winning line left, at the least.
MOVES_LEFT = 70


def fill(count: int) -> None:
    from django.conf import settings
    from django.db import transaction

    from games.engine.cards import parse_deck
    from games.engine.events import Dealt, Event
    from games.models import Player, RaceEvent
    from games.services.players import tokens
    from games.services.races import lifecycle
    from games.store.games.create import create
    from games.store.races import roster

    chance, race, seats = random.Random(1), lifecycle.settled("today"), []
    dealt = Dealt(parse_deck(race.deck), race.time_limit_ms, undo_reveals=False)
    with transaction.atomic():
        for number in range(count):
            player = Player.objects.create(name=f"Nimble Otter {number}")
            seq, pace = chance.randrange(len(LINE) - MOVES_LEFT), chance.randrange(1500, 2500)
            events = [Event(n, move, n * pace, move) for n, move in enumerate(LINE[:seq], 1)]
            began = clock.now() - timedelta(milliseconds=seq * pace)
            game = create(lifecycle.unsaved_game(race, player, began), dealt, events)
            roster.append(race, RaceEvent(kind=RaceEvent.Kind.ENTER, player=player.id, game=game))
            seats.append((tokens.issue(player), game.id, seq))
    (settings.RANKFILE_DATA_DIR / "entrants.json").write_text(json.dumps(seats))


if __name__ == "__main__":
    django.setup()
    fill(int(sys.argv[1]))

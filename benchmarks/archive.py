"""Fills a seeded SQLite database with past games: `python -m benchmarks.archive GAMES`.

Each day has a hundred ranked games, copied from ten that were played through the store.
"""

import random
import sys
from datetime import timedelta

import django

from games import clock
from tests.winning import LINE

GAMES_A_DAY = 100
GAMES_A_PLAYER = 50


def fill(games: int) -> None:
    from django.db import connection, transaction
    from django.utils import timezone

    from games.models import Entry, Game, Player, Race
    from games.services.races import entering, lifecycle
    from tests.support import seed
    from tests.support.acting import act, guest

    today = lifecycle.settled("today")
    lines = [LINE, *([*LINE[:length], "resign"] for length in range(10, 190, 20))]
    originals = [act(entering.enter(guest(), today)[0], line) for line in lines]
    players = Player.objects.bulk_create(
        Player(name=f"Player {number}") for number in range(games // GAMES_A_PLAYER)
    )
    chance = random.Random(1)
    for days_ago in range(games // GAMES_A_DAY, 0, -1):
        ago = timedelta(days=days_ago)
        with transaction.atomic(), connection.cursor() as cursor:
            race = seed.daily(timezone.localdate() - ago)
            Race.objects.filter(id=race.id).update(closed_at=clock.now())
            copies = {}
            for player in chance.sample(players, GAMES_A_DAY):
                original = chance.choice(originals)
                row = {k: v for k, v in vars(original).items() if k[0] != "_" and k != "id"}
                row |= {key: row[key] - ago for key in ("created_at", "started_at", "moved_at")}
                copy = Game(**row | {"player_id": player.id, "race_id": race.id})
                copies[copy] = original.id
            Game.objects.bulk_create(copies)
            Entry.objects.bulk_create(
                Entry(race=race, player_id=g.player_id, game=g) for g in copies
            )
            cursor.executemany(
                "INSERT INTO games_gameevent (game_id, seq, kind, payload, at) "
                "SELECT %s, seq, kind, payload, %s FROM games_gameevent WHERE game_id = %s",
                [
                    (copy.id, connection.ops.adapt_datetimefield_value(copy.moved_at), original_id)
                    for copy, original_id in copies.items()
                ],
            )


if __name__ == "__main__":
    django.setup()
    fill(int(sys.argv[1]))

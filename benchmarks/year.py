"""Fills a seeded SQLite database with a year of dailies: `python -m benchmarks.year PLAYERS`.

A tenth of the players, drawn at random, race each day, and the store closes each race. Their games
have rows and no events. Two leagues count the dailies: a family's, and one of the largest size.
"""

import random
import sys
import time
from datetime import timedelta

import django

DAYS = 365
FAMILY = 10


def fill(count: int) -> None:
    from django.db import transaction
    from django.utils import timezone

    from games.models import Entry, Game, League, Membership, Player
    from games.models.races import midnight
    from games.services.players import memberships
    from games.services.races import lifecycle
    from tests.support import seed

    players = Player.objects.bulk_create(
        Player(id=f"p{n}", name=f"Player {n}") for n in range(count)
    )
    for name, size in (("family", FAMILY), ("largest", memberships.MAX_MEMBERS)):
        league = League.objects.create(id=name, name=name, dailies=True)
        Membership.objects.bulk_create(Membership(league=league, player=p) for p in players[:size])

    chance, closing = random.Random(1), []
    for days_ago in range(DAYS, 0, -1):
        day = timezone.localdate() - timedelta(days=days_ago)
        at = midnight(day)
        with transaction.atomic():
            race = seed.daily(day)
            alike = {"race": race, "status": "resigned", "ranked": True, "seq": 2, "elapsed_ms": 0}
            games = Game.objects.bulk_create(
                Game(
                    player=player,
                    home=(home := min(104, chance.randrange(160))),
                    best_home=home,
                    best_ms=chance.randrange(3_600_000),
                    created_at=at,
                    started_at=at,
                    moved_at=at,
                    **alike,
                )
                for player in chance.sample(players, count // 10)
            )
            Entry.objects.bulk_create(Entry(race=race, player=it.player, game=it) for it in games)
            began = time.perf_counter()
            lifecycle.close(race)
            closing.append(time.perf_counter() - began)
    print(f"  closing a daily of {count // 10:,} took at most {max(closing) * 1000:.0f} ms")


if __name__ == "__main__":
    django.setup()
    fill(int(sys.argv[1]))

"""Measures how often a report finds a turning point that was planted, and names one that was not.

The choices are those of simulated players on real deals. Who clears is then drawn: by what each did
with one card, or whatever they did.
"""

import sys
from random import Random

from benchmarks.odds import some_line
from benchmarks.simulated import random_number
from games.broadcast.digests import choices
from games.broadcast.turning import turning_point
from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.moves import NOTATION
from games.engine.position import deal

DEALS, PLAYERS, FIELDS_A_DEAL, PEOPLE = 100, 80, 20, 50
# How often those who played the planted card clear, and those who buried it.
PLANTED = (0.77, 0.08), (0.75, 0.2)


def played_on_a_deal(random: Random) -> list[str]:
    dealt = Dealt(deck_of(random_number(random)))
    lines = [some_line(deal(dealt.deck), random) for _ in range(PLAYERS)]
    games = [[Event(at, NOTATION[it], 0, None) for at, it in enumerate(line, 1)] for line in lines]
    return [choices(dealt, events).played for events in games]


def main() -> None:
    random = Random("held out")
    fields = [
        random.sample(played, PEOPLE)
        for played in (played_on_a_deal(random) for _ in range(DEALS))
        for _ in range(FIELDS_A_DEAL)
    ]
    alarms = 0
    for field in fields:
        rate = random.uniform(0.2, 0.8)
        alarms += bool(turning_point([(each, random.random() < rate) for each in field]))
    print(f"With none, one is named in {alarms} of {len(fields)} fields of {PEOPLE}")

    shares = []
    for rates in PLANTED:
        found = named = 0
        for field in fields:
            turn = random.randrange(5, 60)
            picks = [random.random() < 0.45 for _ in field]
            games = [
                (f"{each[: turn - 1]}{plays:d}{each[turn:]}", random.random() < rates[not plays])
                for each, plays in zip(field, picks, strict=True)
            ]
            point = turning_point(games)
            named, found = named + bool(point), found + bool(point and point.turn == turn)
        print(f"Planted with {rates} clearing: found in {found}, another named in {named - found}")
        shares.append(found / len(fields))
    if alarms > 0.05 * len(fields) or shares[0] < 0.9:
        sys.exit("Below target")


if __name__ == "__main__":
    main()

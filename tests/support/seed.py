"""Races on the deal that the tests know how to win. Run as a module, it prepares a database."""

from datetime import timedelta
from pathlib import Path

from tests.winning import DEAL, LINE

# Results of `find_deal`, one a line: grade, win rate, number and winning line.
_GRADED = Path(__file__).parents[1] / "fixtures" / "graded-deals.txt"


def known_deal():
    from games.solver.grades import GradedDeal

    return GradedDeal(number=DEAL, line=tuple(LINE), win_rate=0.6, grade="medium")


def daily(day, deal=None):
    """The race of a day: on the known deal, or on another whose line nothing will play."""
    from games.engine.deals import deck_of
    from games.services.deals import race_with

    race = race_with(known_deal())
    race.id, race.day = day.isoformat(), day
    if deal:
        race.deal, race.deck = deal, " ".join(deck_of(deal))
    race.save(force_insert=True)
    return race


def stock(each=40):
    """Each grade's first four deals were searched for. Nothing may play the lines of the rest."""
    from games.models import StockedDeal
    from games.solver.grades import GRADES, random_deal

    found = [line.split(maxsplit=3) for line in _GRADED.read_text().splitlines()]
    rows = []
    for grade in GRADES:
        deals = [deal for deal in found if deal[0] == grade]
        deals += [(*deals[0][:2], random_deal(), "s") for _ in range(each - len(deals))]
        rows += [
            StockedDeal(grade=grade, slot=slot, win_rate=rate, deal=deal, winning_line=line)
            for slot, (_, rate, deal, line) in enumerate(deals)
        ]
    StockedDeal.objects.bulk_create(rows)


def main():
    import django

    django.setup()
    from asgiref.sync import async_to_sync
    from django.utils import timezone

    from games.db.schema import migrate_once
    from games.engine.events import Command
    from games.services.jobs import house_bot
    from games.services.play import commands

    migrate_once()
    stock()
    today = timezone.localdate()
    daily(today)
    daily(today + timedelta(days=1), "12345678901234567891")
    # The house bot has had its game, so that it makes no moves behind a test's back.
    house_bot.enter_daily()
    for game_id in house_bot.running():
        async_to_sync(commands.submit)(async_to_sync(commands.fresh)(game_id), Command(0, "resign"))


if __name__ == "__main__":
    main()

"""Ranked games with chosen clocks, written straight into a server's database."""

from datetime import timedelta

from tests.winning import LINE


def enter(server, *runs):
    """Enter each `(player, moves, ms_a_move, ended)` in today's race. Gives the games' ids.

    `player` is an id, or else the name of a new guest. The last move was made just now.
    """
    return server.shell(f"from tests.browser.field import store; store({runs!r})").split()


def store(runs):
    from django.db import transaction

    from games.engine.events import Event

    with transaction.atomic():
        for who, moves, pace, ended in runs:
            actions = [*LINE[:moves], *["resign"] * (ended and moves < len(LINE))]
            enter_one(who, [Event(n, each, n * pace, each) for n, each in enumerate(actions, 1)])


def enter_one(who, events):
    from django.utils import timezone

    from games.engine.cards import parse_deck
    from games.engine.events import Dealt
    from games.models import Game, Player, RaceEvent
    from games.services.races import lifecycle
    from games.store.games.create import create
    from games.store.races import roster

    race = lifecycle.settled("today")
    player = Player.objects.filter(id=who).first() or Player.objects.create(name=who)
    began = timezone.now() - timedelta(milliseconds=events[-1].elapsed_ms if events else 0)
    game = Game(player=player, race=race, deal=race.deal, ranked=True, started_at=began)
    create(game, Dealt(parse_deck(race.deck), 3_600_000, undo_reveals=False), events)
    roster.append(race, RaceEvent(kind=RaceEvent.Kind.ENTER, player=player.id, game=game))
    print(game.id)

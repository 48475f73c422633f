"""Starting a game in a race, or giving that up to see its cards."""

from django.db import transaction

from games import clock
from games.engine.cards import parse_deck
from games.engine.errors import Conflict
from games.engine.events import Dealt
from games.models import Game, Race, RaceEvent
from games.runtime import bus, limits
from games.services import veil
from games.services.races import friends, lifecycle, participation
from games.services.visitors import Visitor
from games.store.games.create import create
from games.store.races import roster


def enter(visitor: Visitor, race: Race) -> tuple[Game, bool]:
    """The visitor's running game in the race, or a new one; and whether it is new."""
    player = visitor.admitted()
    with transaction.atomic():
        race = lifecycle.locked(race)
        if not race.has_begun:
            if race.closed_at:
                raise Conflict("This race closed without starting. Create a new one.")
            raise Conflict("This race has not been dealt yet. Wait for it to start.")
        if running := participation.running_in(race.id, player.id):
            return running[0], False
        visitor.spend(limits.GAMES)
        if veil.rankable(race, [player.id]):
            if not race.is_daily:
                friends.admit(visitor, race, player)
            return lifecycle.deal_to(race, player), True
        veil.require_unsealed(race)
        game = lifecycle.unsaved_game(race, player, clock.now())
        bus.on_commit(bus.LOBBY)
        return create(game, Dealt(parse_deck(race.deck))), True


def peek(visitor: Visitor, race: Race) -> None:
    player = visitor.admitted()
    with transaction.atomic():
        race = lifecycle.locked(race)
        if race.closed_at:
            return
        if not race.has_begun:
            raise Conflict("There are no cards to show until this race has been dealt.")
        if race.entries.filter(player=player, game__status=Game.Status.PLAYING).exists():
            raise Conflict("Your ranked game is running. Finish or resign it to see the cards.")
        if not race.peeks.filter(player=player).exists():
            roster.append(race, RaceEvent(kind=RaceEvent.Kind.PEEK, player=player.id))
        bus.on_commit(bus.veil_topic(race.id))

"""Finding a race, entering it, and moving it on to its deal and its close.

Every change to who is ranked is made with the race's row locked.
"""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine.cards import parse_deck
from games.engine.errors import Conflict
from games.engine.events import Dealt
from games.models import Entry, Game, Peek, Player, Race
from games.services import dailies, limits, news, veil
from games.services.lookup import by_id, missing
from games.services.visitors import Visitor
from games.store.create import create


def find(name: str) -> Race:
    """By `today`, a date or an id."""
    if name in ("today", timezone.localdate().isoformat()):
        return dailies.today()
    race = by_id(Race.objects.all(), name, "race")
    if race.day and race.day > timezone.localdate():
        raise missing("race")
    return settle(race)


def locked(race: Race) -> Race:
    return Race.objects.select_for_update(no_key=True).get(id=race.id)


def settle(race: Race) -> Race:
    """Deal a race whose countdown is over, and close one that has run its course."""
    if not (_due_to_deal(race) or _due_to_close(race)):
        return race
    with transaction.atomic():
        race = locked(race)
        if race.deals_at and _due_to_deal(race):
            for entry in race.entries.select_related("player"):
                entry.game = _ranked_game(race, entry.player, race.deals_at)
                entry.save()
            race.dealt = True
        if _due_to_close(race):
            race.closed_at = timezone.now()
        race.save()
        news.on_commit(news.race_topic(race.id), news.veil_topic(race.id))
    return race


def settle_all() -> None:
    for race in Race.objects.filter(closed_at=None).defer("winning_line"):
        settle(race)


def enter(visitor: Visitor, race: Race) -> tuple[Game, bool]:
    """The visitor's running game in the race, or a new one; and whether it is new."""
    player = visitor.admitted()
    with transaction.atomic():
        race = locked(race)
        if not race.has_begun:
            if race.closed_at:
                raise Conflict("This race closed without starting. Create a new one.")
            raise Conflict("This race has not been dealt yet. Wait for the host to start it.")
        running = Game.objects.filter(player=player, status=Game.Status.PLAYING, race=race)
        if game := running.order_by("-ranked", "-created_at").first():
            return game, False
        visitor.spend(limits.GAMES)
        if veil.rankable(race, [player.id]):
            return enter_ranked(race, player), True
        game = _game(race, player, timezone.now())
        news.on_commit(news.LOBBY)
        return create(game, Dealt(parse_deck(race.deck))), True


def enter_ranked(race: Race, player: Player) -> Game:
    """Start the player's one ranked game in a daily that the caller has locked."""
    game = _ranked_game(race, player, timezone.now())
    Entry.objects.create(race=race, player=player, game=game)
    news.on_commit(news.race_topic(race.id), news.LOBBY)
    return game


def peek(visitor: Visitor, race: Race) -> None:
    player = visitor.admitted()
    with transaction.atomic():
        race = locked(race)
        if race.closed_at:
            return
        if not race.has_begun:
            raise Conflict("There are no cards to show until this race has been dealt.")
        if race.entries.filter(player=player, game__status=Game.Status.PLAYING).exists():
            raise Conflict("Your ranked game is running. Finish or resign it to see the cards.")
        Peek.objects.get_or_create(race=race, player=player)
        news.on_commit(news.veil_topic(race.id))


def _game(race: Race, player: Player, started_at: datetime) -> Game:
    listed = race.day is not None
    return Game(player=player, race=race, deal=race.deal, listed=listed, started_at=started_at)


def _ranked_game(race: Race, player: Player, started_at: datetime) -> Game:
    game = _game(race, player, started_at)
    game.ranked = True
    limit_ms = settings.RANKFILE_RACE_SECONDS * 1000
    return create(game, Dealt(parse_deck(race.deck), limit_ms, undo_reveals=False))


def _due_to_deal(race: Race) -> bool:
    return not race.dealt and race.deals_at is not None and race.deals_at <= timezone.now()


def _due_to_close(race: Race) -> bool:
    if race.closed_at or race.takes_entries or race.state == "countdown":
        return False
    running = race.entries.filter(game__status=Game.Status.PLAYING, player__bot=False)
    return not running.exists()

"""Finding a race, and moving it on to its deal and its close.

Every change to who is ranked is made with the race's row locked.
"""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine.cards import parse_deck
from games.engine.events import Dealt
from games.models import Game, Player, Race
from games.runtime import bus
from games.services.lookup import by_id, missing
from games.services.races import dailies
from games.store.create import create


def find(name: str) -> Race:
    """The race as it is stored, by `today`, a date or an id."""
    today = timezone.localdate()
    race = by_id(Race.objects.all(), today.isoformat() if name == "today" else name, "race")
    if race.day and race.day > today:
        raise missing("race")
    return race


def settled(name: str) -> Race:
    """The race, after doing what is due: the scheduler may be up to a second behind."""
    if name in ("today", timezone.localdate().isoformat()):
        return dailies.ensure_today()
    return settle(find(name))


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
                entry.game = ranked_game(race, entry.player, race.deals_at)
                entry.save()
            race.dealt = True
        if _due_to_close(race):
            race.closed_at = timezone.now()
        race.save()
        bus.on_commit(bus.race_topic(race.id), bus.veil_topic(race.id))
    return race


def settle_all() -> None:
    for race in Race.objects.filter(closed_at=None).defer("winning_line"):
        settle(race)


def unsaved_game(race: Race, player: Player, started_at: datetime) -> Game:
    listed = race.day is not None
    return Game(player=player, race=race, deal=race.deal, listed=listed, started_at=started_at)


def ranked_game(race: Race, player: Player, started_at: datetime) -> Game:
    game = unsaved_game(race, player, started_at)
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

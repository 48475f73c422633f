"""Friends' races, from the invitation to the rematch."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, TooLarge
from games.models import Entry, Game, Player, Race
from games.runtime import bus, limits
from games.services import deals
from games.services.players import players
from games.services.races.lifecycle import locked
from games.services.visitors import Visitor

MAX_ENTRANTS = 100
COUNTDOWN = timedelta(seconds=5)


def create(visitor: Visitor) -> Race:
    race = _draw(visitor)
    with transaction.atomic():
        race.save(force_insert=True)
        _admit(race, visitor.known())
    return race


def join(visitor: Visitor, race: Race) -> Race:
    player = visitor.admitted()
    with transaction.atomic():
        race = _locked_friends_race(race)
        _admit(race, player)
    return race


def add_bot(visitor: Visitor, race: Race) -> Race:
    with transaction.atomic():
        race = _locked_friends_race(race)
        _require_host(visitor, race, "add the bot")
        _admit(race, players.house_bot())
    return race


def start(visitor: Visitor, race: Race) -> Race:
    """End entries and begin the countdown. Nothing after this depends on the host."""
    with transaction.atomic():
        race = _locked_friends_race(race)
        _require_host(visitor, race, "start it")
        if not race.takes_entries:
            raise Conflict("This race has already started or closed. Create a new one.")
        race.deals_at = timezone.now() + COUNTDOWN
        race.save(update_fields=["deals_at"])
        bus.on_commit(bus.race_topic(race.id))
    return race


def rematch(visitor: Visitor, race: Race) -> Race:
    """Enter the race that follows this one, making it if nobody has yet.

    The others are told on the race's socket and enter by themselves, so that nobody who has
    gone home is given a ranked game to lose.
    """
    _require_friends_race(race)
    entry = race.entries.select_related("game").filter(player=visitor.admitted()).first()
    if entry is None:
        raise Forbidden("Only someone who ran this race can call a rematch. Create a new race.")
    if entry.game is None or entry.game.status == Game.Status.PLAYING:
        raise Conflict("Play your game to its end first, then call a rematch.")

    following = race.rematch or _draw(visitor)
    with transaction.atomic():
        race = locked(race)
        if race.rematch is None:
            following.save(force_insert=True)
            if race.entries.filter(player=Player.HOUSE_BOT_ID).exists():
                _admit(following, players.house_bot())
            race.rematch = following
            race.save(update_fields=["rematch"])
            bus.on_commit(bus.race_topic(race.id))
        return join(visitor, race.rematch)


def _draw(visitor: Visitor) -> Race:
    host = visitor.admitted()
    visitor.spend(limits.RACES)
    race = deals.race_with(deals.winnable())
    race.host = host
    return race


def _admit(race: Race, player: Player) -> None:
    if race.entries.filter(player=player).exists():
        return
    if not race.takes_entries:
        raise Conflict("Entries for this race have ended. You can still watch it.")
    if race.entries.count() >= MAX_ENTRANTS:
        raise TooLarge(f"This race is full, at {MAX_ENTRANTS} entrants. You can still watch it.")
    Entry.objects.create(race=race, player=player)
    bus.on_commit(bus.race_topic(race.id))


def _require_friends_race(race: Race) -> None:
    if race.day:
        raise Conflict("That is for friends' races. To enter a daily, start a game in it.")


def _locked_friends_race(race: Race) -> Race:
    _require_friends_race(race)
    return locked(race)


def _require_host(visitor: Visitor, race: Race, to: str) -> None:
    if visitor.admitted().id != race.host_id:
        raise Forbidden(f"Only the host of this race can {to}. Ask them to.")

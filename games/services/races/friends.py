"""Friends' races: making one, joining, leaving, and the rematch."""

from datetime import datetime, timedelta

from django.db import transaction

from games import clock
from games.engine.errors import Conflict, Forbidden, Malformed, TooLarge
from games.messages.requests import NewRace
from games.models import Game, League, Player, Race, RaceEvent
from games.models.names import clean_title
from games.runtime import bus, limits
from games.services import deals, lookup
from games.services.players import memberships, players
from games.services.races import lifecycle
from games.services.visitors import Visitor
from games.store.races import roster

MAX_ENTRANTS = 100
MAX_SCHEDULED = 50
FURTHEST_START = timedelta(days=90)


def create(visitor: Visitor, wanted: NewRace | None = None) -> Race:
    host, wanted = visitor.admitted(), wanted or NewRace()
    title = clean_title(wanted.title or "", "title")
    league = _owned_league(host, wanted.league) if wanted.league is not None else None
    if wanted.starts_at:
        _check_start(host, wanted.starts_at)
    race = _draw(visitor, wanted.grade or "")
    race.title, race.listed, race.league = title, wanted.listed, league
    race.limit_ms = wanted.limit_ms or race.time_limit_ms
    if wanted.starts_at:
        lifecycle.schedule(race, wanted.starts_at)
    with transaction.atomic():
        race.save(force_insert=True)
        if wanted.host_plays:
            _enter(race, host)
    return lifecycle.settle(race)


def join(visitor: Visitor, race: Race) -> Race:
    player = visitor.admitted()
    with transaction.atomic():
        race = locked(race)
        admit(visitor, race, player)
        if race.host_id is None and race.takes_entries and not player.bot:
            race.host = player
            race.save(update_fields=["host"])
    return race


def leave(visitor: Visitor, race: Race) -> Race:
    player = visitor.admitted()
    with transaction.atomic():
        race = locked(race)
        entered, hosting = race.entries.filter(player=player).exists(), race.host_id == player.id
        if not (entered or hosting):
            return race
        if not race.takes_entries:
            raise Conflict("It is too late to leave this race. You can resign your game.")
        if entered:
            roster.append(race, RaceEvent(kind=RaceEvent.Kind.LEAVE, player=player.id))
        if hosting:
            race.host_id = roster.earliest_person(race, besides=player.id)
            race.save(update_fields=["host"])
        bus.on_commit(bus.race_topic(race.id))
    return race


def rematch(visitor: Visitor, race: Race) -> Race:
    """Enter the race that follows this one, making it if nobody has yet.

    The others are told on the race's socket and enter by themselves, so that nobody is given a
    ranked game that they did not ask for. A host who did not play is not entered.
    """
    _require_friends_race(race)
    player = visitor.admitted()
    entry = race.entries.select_related("game").filter(player=player).first()
    if entry is None and race.host_id != player.id:
        raise Forbidden("Only someone who ran this race can call a rematch. Create a new race.")
    if not race.has_begun or (entry and entry.game and entry.game.status == Game.Status.PLAYING):
        raise Conflict("Play your game to its end first, then call a rematch.")

    following = race.rematch or _draw(visitor, race.asked_grade)
    with transaction.atomic():
        race = lifecycle.locked(race)
        if race.rematch is None:
            for setting in ("title", "limit_ms", "listed", "league_id"):
                setattr(following, setting, getattr(race, setting))
            following.series = race.series or race.id
            following.save(force_insert=True)
            if race.entries.filter(player=Player.HOUSE_BOT_ID).exists():
                _enter(following, players.house_bot())
            race.rematch = following
            race.save(update_fields=["rematch"])
            bus.on_commit(bus.race_topic(race.id))
        return join(visitor, race.rematch) if entry else race.rematch


def locked(race: Race) -> Race:
    _require_friends_race(race)
    return lifecycle.locked(race)


def admit(visitor: Visitor, race: Race, player: Player) -> None:
    """Enter a player, unless they are in already, in a race that the caller has locked."""
    if race.entries.filter(player=player).exists():
        return
    if not race.takes_entries:
        raise Conflict("Entries for this race have ended. You can still watch it.")
    if roster.was_removed(race, player.id):
        raise Forbidden("The host removed you from this race. You can still watch it.")
    if race.entries.count() >= MAX_ENTRANTS:
        raise TooLarge(f"This race is full, at {MAX_ENTRANTS} entrants. You can still watch it.")
    visitor.spend(limits.ENTRIES)
    _enter(race, player)


def _enter(race: Race, player: Player) -> None:
    if race.league_id and player.id != Player.HOUSE_BOT_ID:
        memberships.add(race.league_id, player)
    roster.append(race, RaceEvent(kind=RaceEvent.Kind.ENTER, player=player.id))
    bus.on_commit(bus.race_topic(race.id))


def _draw(visitor: Visitor, grade: str) -> Race:
    visitor.spend(limits.RACES)
    race = deals.race_with(deals.winnable(grade or None))
    race.host, race.asked_grade = visitor.known(), grade
    return race


def _owned_league(host: Player, league_id: str) -> League:
    league = lookup.by_id(League.objects.all(), league_id, "league")
    if league.owner_id != host.id:
        raise Forbidden("Only the owner of a league can add a race to it. Ask them to.")
    return league


def _check_start(host: Player, starts_at: datetime) -> None:
    if not clock.now() < starts_at <= clock.now() + FURTHEST_START:
        raise Malformed(f"Choose a start in the future, up to {FURTHEST_START.days} days ahead.")
    coming = Race.objects.filter(
        Race.in_state(Race.State.WAITING), host=host, scheduled_at__isnull=False
    )
    if coming.count() >= MAX_SCHEDULED:
        raise TooLarge(f"You have {MAX_SCHEDULED} races scheduled. Cancel one, or wait for one.")


def _require_friends_race(race: Race) -> None:
    if race.is_daily:
        raise Conflict("That is for friends' races. To enter a daily, start a game in it.")

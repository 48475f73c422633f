"""Friends' races: making one, joining, leaving, and the rematch."""

from django.db import transaction

from games import clock
from games.engine.errors import Conflict, Forbidden, Malformed, TooLarge
from games.messages.requests import NewRace
from games.models import Game, Player, Race, RaceEvent
from games.models.names import clean_title
from games.runtime import bus, limits
from games.services import days, deals, veil
from games.services.players import memberships, players
from games.services.races import lifecycle, participation, planning
from games.services.visitors import Visitor
from games.store.races import roster

MAX_ENTRANTS = 100


def create(visitor: Visitor, wanted: NewRace | None = None) -> Race:
    host, wanted = visitor.admitted(), wanted or NewRace()
    title, zone = clean_title(wanted.title or "", "title"), planning.zone_named(wanted.zone)
    league = planning.owned_league(host, wanted.league) if wanted.league is not None else None
    if wanted.weekly and not (league and wanted.starts_at):
        raise Malformed("A weekly race needs a league and a start. Choose both.")
    if wanted.starts_at:
        planning.check_start(host, wanted.starts_at)
    if league:
        planning.check_counts(league, wanted.starts_at or clock.now(), zone)
    race = _draw(visitor, wanted.grade or "")
    race.title, race.listed, race.league = title, wanted.listed, league
    race.limit_ms, race.open_ms = wanted.limit_ms or race.time_limit_ms, wanted.open_ms
    race.invites = not wanted.listed
    if wanted.starts_at:
        lifecycle.schedule(race, wanted.starts_at)
        if wanted.weekly:
            race.weekly_at = f"{wanted.starts_at.astimezone(zone):%Y-%m-%dT%H:%M:%S}"
            race.weekly_zone = str(zone)
    with transaction.atomic():
        _store(race, [host] if wanted.host_plays else [])
    return lifecycle.settle(race)


def join(visitor: Visitor, race: Race) -> Race:
    player = visitor.admitted()
    with transaction.atomic():
        race = locked(race)
        if admit(visitor, race, player) and race.dealt and not race.own_clocks:
            lifecycle.deal_to(race, player)
        if race.host_id is None and race.is_gathering and not player.bot:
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
        if not can_drop(race, player.id):
            raise Conflict("It is too late to leave this race. You can resign your game.")
        if entered:
            roster.append(race, RaceEvent(kind=RaceEvent.Kind.LEAVE, player=player.id))
        if hosting:
            race.host_id = roster.earliest_person(race, besides=player.id)
            race.save(update_fields=["host"])
        bus.on_commit(bus.race_topic(race.id))
    return race


def can_drop(race: Race, player_id: str) -> bool:
    """Whether it is soon enough for a player to leave, or to be removed."""
    if not race.own_clocks:
        return race.is_gathering
    started = race.entries.filter(player=player_id, game__isnull=False)
    return race.takes_entries and not started.exists()


def rematch(visitor: Visitor, race: Race) -> Race:
    """Enter the race that follows this one, making it if nobody has yet.

    The others are told on the race's socket and enter by themselves, so that nobody is given a
    ranked game that they did not ask for. A host who did not play is not entered.
    """
    _require_friends_race(race)
    player = visitor.admitted()
    entry = race.entries.select_related("game").filter(player=player).first()
    if entry is None and not participation.runs(race, player.id):
        raise Forbidden("Only someone who ran this race can call a rematch. Create a new race.")
    if not race.has_begun or (entry and entry.game and entry.game.status == Game.Status.PLAYING):
        raise Conflict("Play your game to its end first, then call a rematch.")

    drawn = following(race) or _draw(visitor, race.asked_grade)
    with transaction.atomic():
        race = lifecycle.locked(race)
        called = following(race) or _call(race, drawn, player)
        if entry:
            called = join(visitor, called)
    return lifecycle.settle(called)


def following(race: Race) -> Race | None:
    """Its rematch, unless that was called off."""
    return race.rematch if race.rematch and not race.rematch.is_called_off else None


def last_run_before(race: Race) -> str | None:
    """For a rematch, the latest race of its run that was dealt."""
    if not race.series:
        return None
    return race.run_so_far().exclude(id=race.id).values_list("id", flat=True).first()


def locked(race: Race) -> Race:
    _require_friends_race(race)
    return lifecycle.locked(race)


def admit(visitor: Visitor, race: Race, player: Player) -> bool:
    """Enter a player in a race that the caller has locked. False if they were in already."""
    if race.entries.filter(player=player).exists():
        return False
    if not race.takes_entries:
        raise Conflict("Entries for this race have ended. You can still watch it.")
    if roster.was_removed(race, player.id):
        raise Forbidden("The host removed you from this race. You can still watch it.")
    if race.has_begun and not veil.rankable(race, [player.id]):
        raise Conflict("You chose to see this race's cards, so you can only watch it.")
    if race.entries.count() >= MAX_ENTRANTS:
        raise TooLarge(f"This race is full, at {MAX_ENTRANTS} entrants. You can still watch it.")
    visitor.spend(limits.ENTRIES)
    _enter(race, player)
    return True


def _call(race: Race, drawn: Race, caller: Player) -> Race:
    if drawn.id == race.rematch_id:
        raise Conflict("That rematch has just been called off. Call another.")
    for setting in ("title", "limit_ms", "listed", "open_ms", "invites"):
        setattr(drawn, setting, getattr(race, setting))
    if race.league and race.league.owner_id == caller.id and race.league.covers(days.today()):
        drawn.league = race.league
    drawn.series = race.series or race.id
    with_bot = race.entries.filter(player=Player.HOUSE_BOT_ID).exists()
    _store(drawn, [players.house_bot()] if with_bot else [])
    race.rematch = drawn
    race.save(update_fields=["rematch"])
    bus.on_commit(bus.race_topic(race.id))
    return drawn


def _store(race: Race, entrants: list[Player]) -> None:
    race.save(force_insert=True)
    for player in entrants:
        _enter(race, player)
    if race.own_clocks and not race.scheduled_at:
        lifecycle.count_down(race, clock.now())


def _enter(race: Race, player: Player) -> None:
    if player.id != Player.HOUSE_BOT_ID and participation.joins_league(race, player.id):
        memberships.add(race.league_id or "", player)
    roster.append(race, RaceEvent(kind=RaceEvent.Kind.ENTER, player=player.id))
    bus.on_commit(bus.race_topic(race.id))


def _draw(visitor: Visitor, grade: str) -> Race:
    visitor.spend(limits.RACES)
    race = deals.race_with(deals.winnable(grade or None))
    race.host, race.asked_grade = visitor.known(), grade
    return race


def _require_friends_race(race: Race) -> None:
    if race.is_daily:
        raise Conflict("That is for friends' races. To enter a daily, start a game in it.")

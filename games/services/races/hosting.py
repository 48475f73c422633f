"""What the host of a friends' race can do, and so can the owner of its league."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo

from django.conf import settings
from django.db import transaction

from games import clock
from games.engine.errors import Conflict, Forbidden, NotFound
from games.messages.requests import RaceChange
from games.models import Game, Player, Race, RaceEvent
from games.models.names import clean_title
from games.runtime import bus, limits
from games.services import lookup
from games.services.players import players
from games.services.races import friends, lifecycle, participation, planning, timeouts
from games.services.visitors import Visitor
from games.store.outages import pulse
from games.store.races import roster


def add_bot(visitor: Visitor, race: Race) -> Race:
    with _as_host(visitor, race, "add the bot") as race:
        if friends.admit(visitor, race, players.house_bot()) and race.dealt:
            lifecycle.deal_to(race, players.house_bot())
    return race


def change(visitor: Visitor, race: Race, wanted: RaceChange) -> Race:
    """Its entrants stay in."""
    given, zone = wanted.model_fields_set, planning.zone_named(wanted.zone)
    with _as_host(visitor, race, "change it") as race:
        visitor.spend(limits.CHANGES)
        if given & {"starts_at", "limit_ms", "listed"} and not race.is_gathering:
            raise Conflict("This race has started or closed, so only its title can change.")
        announced = race.title, race.scheduled_at, race.limit_ms
        if "title" in given:
            race.title = clean_title(wanted.title or "", "title")
        if "starts_at" in given and wanted.starts_at != race.scheduled_at:
            _move(race, visitor.known(), wanted.starts_at, zone)
        if "limit_ms" in given:
            race.limit_ms = wanted.limit_ms or settings.RANKFILE_RACE_SECONDS * 1000
        if "listed" in given:
            race.listed, race.invites = wanted.listed, race.invites and not wanted.listed
        if "weekly" in given:
            race.weekly_at = ""
        race.sequence += announced != (race.title, race.scheduled_at, race.limit_ms)
        race.save()
        bus.on_commit(bus.race_topic(race.id), bus.LOBBY)
    return lifecycle.settle(race)


def start(visitor: Visitor, race: Race) -> Race:
    with _as_host(visitor, race, "start it") as race:
        if not race.is_gathering:
            raise Conflict("This race has already started or closed. Create a new one.")
        if not (race.own_clocks or race.entries.exists()):
            raise Conflict("Nobody has joined yet. Send the link, or join it yourself.")
        race.sequence += 1
        lifecycle.count_down(race, clock.now() if race.own_clocks else None)
    return lifecycle.settle(race)


def remove(visitor: Visitor, race: Race, player_id: str) -> Race:
    with _as_host(visitor, race, "remove an entrant") as race:
        if lookup.is_id(player_id) and not friends.can_drop(race, player_id):
            raise Conflict("This race has started, so its entrants stay. You can call time on it.")
        if player_id == visitor.id:
            raise Conflict("You cannot remove yourself. Leave the race instead.")
        if race.league and player_id == race.league.owner_id:
            raise Conflict("The owner of this race's league cannot be removed from it.")
        if not (lookup.is_id(player_id) and race.entries.filter(player=player_id).exists()):
            raise NotFound("That player is not in this race. Look at the list of entrants again.")
        # The house bot merely leaves, so that the host can add it again.
        kind = RaceEvent.Kind.LEAVE if player_id == Player.HOUSE_BOT_ID else RaceEvent.Kind.REMOVE
        roster.append(race, RaceEvent(kind=kind, player=player_id))
        if player_id == race.host_id:
            race.host = visitor.known()
            race.save(update_fields=["host"])
        bus.on_commit(bus.race_topic(race.id))
    return race


def end(visitor: Visitor, race: Race, seconds: int) -> Race:
    """Call time on a race that is being run, or cancel one that has not been dealt."""
    pulse.keep()
    with _as_host(visitor, race, "end it") as race:
        if race.closed_at:
            return race
        if race.entries.filter(player=visitor.id, game__status=Game.Status.PLAYING).exists():
            raise Conflict("Your own game is running. Finish or resign it before you call time.")
        if race.has_begun:
            timeouts.call_time(race, clock.now() + timedelta(seconds=seconds))
        else:
            race.former_start, race.sequence = race.scheduled_at, race.sequence + 1
            lifecycle.close(race)
    return lifecycle.settle(race)


def _move(race: Race, host: Player, starts_at: datetime | None, zone: tzinfo) -> None:
    if starts_at:
        planning.check_start(host, starts_at, besides=race.id)
    if race.league:
        planning.check_counts(race.league, starts_at or race.created_at, zone)
    race.former_start, race.missed_start = race.scheduled_at, None
    if starts_at:
        lifecycle.schedule(race, starts_at)
    elif race.own_clocks:
        raise Conflict("This race opens by itself, so it needs a start. You can open it now.")
    else:
        race.scheduled_at, race.entries_end_at = None, clock.now() + Race.UNSTARTED_LIFE


@contextmanager
def _as_host(visitor: Visitor, race: Race, to: str) -> Iterator[Race]:
    with transaction.atomic():
        race = friends.locked(race)
        if not participation.runs(race, visitor.admitted().id):
            raise Forbidden(f"Only the host of this race can {to}. Ask them to.")
        yield race

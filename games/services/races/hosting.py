"""What the host of a friends' race can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction

from games import clock
from games.engine.errors import Conflict, Forbidden, NotFound
from games.models import Game, Player, Race, RaceEvent
from games.runtime import bus
from games.services import lookup
from games.services.players import players
from games.services.races import friends, lifecycle, timeouts
from games.services.visitors import Visitor
from games.store.outages import pulse
from games.store.races import roster


def add_bot(visitor: Visitor, race: Race) -> Race:
    with _as_host(visitor, race, "add the bot") as race:
        friends.admit(visitor, race, players.house_bot())
    return race


def start(visitor: Visitor, race: Race) -> Race:
    with _as_host(visitor, race, "start it") as race:
        if not race.takes_entries:
            raise Conflict("This race has already started or closed. Create a new one.")
        if not race.entries.exists():
            raise Conflict("Nobody has joined yet. Send the link, or join it yourself.")
        lifecycle.count_down(race)
    return race


def remove(visitor: Visitor, race: Race, player_id: str) -> Race:
    with _as_host(visitor, race, "remove an entrant") as race:
        if not race.takes_entries:
            raise Conflict("This race has started, so its entrants stay. You can call time on it.")
        if player_id == race.host_id:
            raise Conflict("You cannot remove yourself. Leave the race instead.")
        if not (lookup.is_id(player_id) and race.entries.filter(player=player_id).exists()):
            raise NotFound("That player is not in this race. Look at the list of entrants again.")
        # The house bot merely leaves, so that the host can add it again.
        kind = RaceEvent.Kind.LEAVE if player_id == Player.HOUSE_BOT_ID else RaceEvent.Kind.REMOVE
        roster.append(race, RaceEvent(kind=kind, player=player_id))
        bus.on_commit(bus.race_topic(race.id))
    return race


def end(visitor: Visitor, race: Race, seconds: int) -> Race:
    """Call time on a race that is being run, or cancel one that has not been dealt."""
    pulse.keep()
    with _as_host(visitor, race, "end it") as race:
        if race.closed_at:
            return race
        if race.entries.filter(player=race.host_id, game__status=Game.Status.PLAYING).exists():
            raise Conflict("Your own game is running. Finish or resign it before you call time.")
        if race.has_begun:
            timeouts.call_time(race, clock.now() + timedelta(seconds=seconds))
        else:
            lifecycle.close(race)
    return lifecycle.settle(race)


@contextmanager
def _as_host(visitor: Visitor, race: Race, to: str) -> Iterator[Race]:
    with transaction.atomic():
        race = friends.locked(race)
        if visitor.admitted().id != race.host_id:
            raise Forbidden(f"Only the host of this race can {to}. Ask them to.")
        yield race

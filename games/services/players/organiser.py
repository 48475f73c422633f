"""What an organiser can rule. Renaming is `players.rename`."""

import secrets

from django.db import transaction
from django.db.models import F

from games.engine.errors import Conflict
from games.models import Game, League, Player, Race, RaceEvent
from games.runtime import bus
from games.services.players import accounts, departures, memberships, players
from games.store import locks
from games.store.races import results, roster


def set_banned(player: Player, *, banned: bool) -> None:
    """A banned player's password, sessions and tokens stop working. Their games stay."""
    player.is_active = not banned
    with transaction.atomic():
        if banned:
            departures.stand_down(player)
        else:
            memberships.take_up_ownerless(player)
        player.save(update_fields=["is_active"])
        players.withdraw_access(player)


def reset_password(player: Player) -> str:
    """A new password to pass on, which ends the account's sessions and tokens."""
    if player.is_guest:
        raise Conflict(f"{player.name} has no account, so there is no password to reset.")
    password = secrets.token_urlsafe(12)
    accounts.set_password(player, password)
    return password


def unlist(race: Race) -> None:
    """Take a race, and the words that its host chose, out of public view."""
    if race.is_daily:
        raise Conflict("A daily is always listed.")
    with transaction.atomic():
        Race.objects.filter(id=race.id).update(listed=False, title="", sequence=F("sequence") + 1)
        locks.lock_running(race.games.all())
        race.games.update(listed=False)
        bus.on_commit(bus.race_topic(race.id), bus.LOBBY)


def take_down_name(league: League) -> None:
    League.objects.filter(id=league.id).update(name="Unnamed league")


def set_voided(game: Game, *, voided: bool, reason: str = "") -> None:
    """A later ruling can reverse it. Restoring also overrules the referee, for good."""
    with transaction.atomic():
        race = Race.objects.select_for_update(no_key=True).filter(id=game.race_id or "").first()
        game.refresh_from_db(fields=["ranked", "voided", "set_aside"])
        if voided and not game.ranked:
            raise Conflict("Only a ranked game has a result to void.")
        renews = voided and (reason or game.set_aside)
        if race is None or (voided == game.voided and not renews):
            return
        kind = RaceEvent.Kind.VOID if voided else RaceEvent.Kind.RESTORE
        roster.append(race, RaceEvent(kind=kind, game=game, reason=reason))
        results.rewrite(race)
        bus.on_commit(bus.race_topic(race.id))
    game.voided, game.set_aside = voided, ""

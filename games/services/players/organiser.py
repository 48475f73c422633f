"""What an organiser can rule. Renaming is `players.rename`."""

import secrets

from django.db import transaction

from games.engine.errors import Conflict
from games.models import Game, Player, Void
from games.runtime import bus
from games.services.players import accounts, players


def set_banned(player: Player, *, banned: bool) -> None:
    """A banned player's password, sessions and tokens stop working. Their games stay."""
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    players.withdraw_access(player)


def reset_password(player: Player) -> str:
    """A new password to pass on, which logs the account out everywhere."""
    if player.is_guest:
        raise Conflict(f"{player.name} has no account, so there is no password to reset.")
    password = secrets.token_urlsafe(12)
    accounts.set_password(player, password)
    return password


def set_voided(game: Game, *, voided: bool, reason: str = "") -> None:
    if not game.ranked and voided:
        raise Conflict("Only a ranked game has a result to void.")
    with transaction.atomic():
        Game.objects.filter(id=game.id).update(voided=voided)
        if voided:
            Void.objects.get_or_create(game=game, defaults={"reason": reason})
        else:
            Void.objects.filter(game=game).delete()
        if game.race_id:
            bus.on_commit(bus.race_topic(game.race_id))
    game.voided = voided

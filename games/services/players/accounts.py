"""Signing up, logging in, and leaving. The pages keep the session; these keep the rules."""

from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, Malformed, Unauthenticated
from games.models import Invitation, Player
from games.models.names import name_key
from games.runtime import limits
from games.services.lookup import is_id
from games.services.players import merging, players
from games.services.visitors import Visitor


def sign_up(visitor: Visitor, name: str, password: str, invitation: str = "") -> Player:
    """Make an account. A guest becomes it, and so keeps their games."""
    guest = visitor.player
    if guest and not guest.is_guest:
        raise Conflict("You already have an account. Log out first to make another.")
    name = players.available(name, guest)
    player = guest or Player(name=name)
    _validate(password, Player(name=name))
    visitor.spend_shared(limits.PLAYERS)
    hashed = make_password(password)
    with transaction.atomic():
        if settings.RANKFILE_INVITATION_ONLY:
            _use(invitation)
        player.password = hashed
        player.save(update_fields=["password"] if guest else None)
        players.claim_name(player, name)
        players.withdraw_access(player)
    return player


def log_in(visitor: Visitor, name: str, password: str, *, bring_guest: bool = True) -> Player:
    """The account that the password opens, with the visitor's guest merged into it if wanted."""
    account = _checked(visitor, name, password)
    if bring_guest and visitor.player and visitor.player.is_guest:
        merging.merge(visitor.player, account)
    return account


def change_password(visitor: Visitor, old: str, new: str) -> None:
    player = _confirmed(visitor, old)
    _validate(new, player)
    set_password(player, new)


def set_password(player: Player, password: str) -> None:
    player.set_password(password)
    player.save(update_fields=["password"])
    players.withdraw_access(player)


def delete(visitor: Visitor, password: str = "") -> None:
    """Remove a player, leaving their games to a nameless one. A guest needs no password."""
    player = visitor.known()
    if not player.is_guest:
        _confirmed(visitor, password)
    with transaction.atomic():
        nobody = Player.objects.create(
            name=players.DELETED_NAME, bot=player.bot, is_active=False, password=make_password(None)
        )
        player.games.update(recorded_player="")
        merging.merge(player, nobody)


def _checked(visitor: Visitor, name: str, password: str) -> Player:
    key = name_key(name[:100])
    # Spent before the slow check, so that a burst of guesses cannot all slip in under the limit.
    attempts = [(limits.LOGINS, f"{key}@{visitor.address}"), (limits.LOGINS_AT_A_NAME, key)]
    visitor.spend_shared(limits.LOGINS)
    for attempt in attempts:
        limits.spend(*attempt)
    account = authenticate(username=key, password=password) if "\0" not in key else None
    if not isinstance(account, Player):
        raise Unauthenticated(
            "That name and password do not match. Try again, or ask the organiser for help."
        )
    for attempt in attempts:
        limits.refund(*attempt)
    return account


def _confirmed(visitor: Visitor, password: str) -> Player:
    player = visitor.known()
    try:
        _checked(visitor, player.name, password)
    except Unauthenticated:
        raise Forbidden("That is not your current password. Type it again.") from None
    return player


def _validate(password: str, player: Player) -> None:
    try:
        password_validation.validate_password(password, player)
    except ValidationError as invalid:
        raise Malformed(" ".join([*invalid.messages, "Choose another."])) from None


def _use(code: str) -> None:
    unused = Invitation.objects.filter(code=code, used_at=None) if is_id(code) else None
    if unused is None or not unused.update(used_at=timezone.now()):
        raise Forbidden("Signing up here takes an unused invitation. Ask the organiser for a link.")

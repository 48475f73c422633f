"""Signing up, logging in, and leaving. The pages keep the session; these keep the rules."""

import re

from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games import clock
from games.engine.errors import Conflict, Forbidden, Malformed, Unauthenticated
from games.models import Invitation, Player
from games.models.names import name_key
from games.runtime import limits
from games.services.lookup import is_id
from games.services.players import departures, memberships, merging, players
from games.services.visitors import BANNED, Visitor

NEEDS_INVITATION = "Signing up here takes an unused invitation. Ask the organiser for a new link."

_IN_A_LINK = re.compile(r"[?&]invitation=([A-Za-z0-9]+)")


def sign_up(
    visitor: Visitor, name: str, password: str, invitation: str = "", browser: str = ""
) -> Player:
    """Make an account. A guest becomes it, and so keeps their games.

    `browser` is a secret that the browser holds until it hears the answer.
    """
    guest = visitor.player
    if guest and not guest.is_guest:
        raise Conflict("You already have an account. Log out first to make another.")
    name = players.available(name, guest)
    player = guest or Player(name=name)
    _validate(password, Player(name=name))
    visitor.spend_shared(limits.LOGINS if guest else limits.PLAYERS)
    hashed = make_password(password, _salt(browser) if browser else None)
    with transaction.atomic():
        now = clock.now()
        if settings.RANKFILE_INVITATION_ONLY and not unused(invitation).update(used_at=now):
            raise Forbidden(NEEDS_INVITATION)
        if guest and not Player.objects.filter(id=guest.id, username=None).update(password=hashed):
            raise Conflict("You have just signed up. Log in with that name and password.")
        player.password = hashed
        if guest is None:
            player.save()
        players.claim_name(player, name)
        players.withdraw_access(player)
    return player


def just_signed_up(visitor: Visitor, name: str, password: str, browser: str) -> Player | None:
    """The account that this same form made, when it comes again because its answer was lost."""
    made = Player.objects.filter(username=name_key(name[:100]).replace("\0", "")).first()
    if made is None or _salt(browser) not in made.password:
        return None
    return _checked(visitor, name, password)


def unused(invitation: str) -> QuerySet[Invitation]:
    """The invitation with this code or link, unless it has been used."""
    code = found[1] if (found := _IN_A_LINK.search(invitation)) else invitation
    return Invitation.objects.filter(code=code if is_id(code) else "", used_at=None)


def log_in(
    visitor: Visitor, name: str, password: str, *, bring_guest: bool = True
) -> tuple[Player, merging.Holdings | None]:
    """The account that the password opens, and what it took over from the visitor's guest."""
    account = _checked(visitor, name, password)
    return account, take_over(account, visitor.player, bring_guest=bring_guest)


def take_over(
    player: Player, guest: Player | None, *, bring_guest: bool
) -> merging.Holdings | None:
    """What `player` gets of the guest whose browser they are about to use."""
    if guest is None or not guest.is_guest:
        return None
    if bring_guest:
        return merging.merge(guest, player)
    if not guest.tokens.exists():
        # Its session is about to end, and then nobody can act as it.
        departures.stand_down(guest)
        memberships.leave_all(guest)
    return None


def change_password(visitor: Visitor, old: str, new: str) -> None:
    player = _confirmed(visitor, old)
    _validate(new, player)
    set_password(player, new)


def set_password(player: Player, password: str) -> None:
    player.set_password(password)
    with transaction.atomic():
        player.save(update_fields=["password"])
        end_old_credentials(player)


def end_old_credentials(player: Player) -> None:
    """Whoever knew the old password may have made a token. Sessions end with the password."""
    player.tokens.all().delete()
    players.withdraw_access(player)


def is_only_organiser(player: Player) -> bool:
    others = Player.objects.filter(is_staff=True, is_active=True).exclude(id=player.id)
    return player.is_staff and not others.exists()


def delete(visitor: Visitor, password: str = "", *, abandon: bool = False) -> None:
    """Remove a player, leaving their games to a nameless one. A guest needs no password.

    The only organiser must agree to `abandon` the site.
    """
    player = visitor.known()
    if is_only_organiser(player) and not abandon:
        raise Conflict(
            "You are the only organiser. Make someone else one first, or tick the box below."
        )
    if not player.is_guest:
        _confirmed(visitor, password)
    with transaction.atomic():
        merging.locked_races(player)
        departures.stand_down(player)
        memberships.leave_all(player)
        nobody = Player.objects.create(
            name=players.DELETED_NAME, bot=player.bot, is_active=False, password=make_password(None)
        )
        player.games.filter(imported=True).update(recorded_player="")
        merging.merge(player, nobody)


def _salt(browser: str) -> str:
    """As unpredictable as a random salt, and it shows which browser chose the password."""
    return salted_hmac("rankfile.sign-up", browser, algorithm="sha256").hexdigest()[:32]


def _checked(visitor: Visitor, name: str, password: str) -> Player:
    key = name_key(name[:100])
    named = Player.objects.filter(username=key.replace("\0", "")).first()
    # Guesses count against one password, so a new one starts afresh, in every process.
    target = f"{key}:{named.password if named else ''}"
    # Spent before the slow check, so that a burst of guesses cannot all slip in under the limit.
    attempts = [(limits.LOGINS, f"{target}@{visitor.address}"), (limits.LOGINS_AT_A_NAME, target)]
    visitor.spend_shared(limits.LOGINS)
    for attempt in attempts:
        limits.spend(*attempt)
    account = authenticate(username=key, password=password) if "\0" not in key else None
    if not isinstance(account, Player):
        if named and not named.is_active and named.check_password(password):
            raise Unauthenticated(BANNED)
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

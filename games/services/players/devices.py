"""The link by which a guest carries on from another device."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.engine.errors import Conflict, NotFound
from games.models import DeviceLink, Player
from games.runtime import limits
from games.services.players import accounts, merging
from games.services.visitors import Visitor

LIFE = timedelta(minutes=10)

_SPENT = "This link has been used, or is over ten minutes old. Make another on your first device."


def issue(visitor: Visitor) -> str:
    """The secret of a new link, which ends any earlier one."""
    guest, secret = visitor.admitted(), secrets.token_urlsafe(18)
    if not guest.is_guest:
        raise Conflict("You have an account. Log in with it on the other device.")
    visitor.spend(limits.DEVICE_LINKS)
    fresh = {"digest": _digest(secret), "created_at": clock.now()}
    DeviceLink.objects.update_or_create(fresh, player=guest)
    return secret


def guest_of(secret: str) -> Player:
    if link := _live(secret).select_related("player").first():
        return link.player
    raise NotFound(_SPENT)


def use(
    visitor: Visitor, secret: str, *, bring_guest: bool = True
) -> tuple[Player, merging.Holdings | None]:
    """Who the visitor now is, and what that player took over. An account takes over the guest."""
    with transaction.atomic():
        guest, here = guest_of(secret), visitor.player
        if here == guest:
            return guest, None
        # Of two who use it at once, only one deletes it.
        if not DeviceLink.objects.filter(digest=_digest(secret)).delete()[0]:
            raise NotFound(_SPENT)
        if here and not here.is_guest:
            return here, merging.merge(guest, here)
        return guest, accounts.take_over(guest, here, bring_guest=bring_guest)


def _live(secret: str) -> QuerySet[DeviceLink]:
    """A guest who has signed up since has a password, which a link must not get round."""
    now = clock.now()
    links = DeviceLink.objects.filter(digest=_digest(secret), created_at__range=(now - LIFE, now))
    return links.filter(player__username=None, player__is_active=True)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

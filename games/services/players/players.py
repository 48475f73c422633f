"""Guests, and the names that players go by."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import BooleanField, ExpressionWrapper, F, Q
from django.utils.crypto import salted_hmac

from games import clock
from games.db.batches import batches
from games.engine.errors import Conflict, Forbidden
from games.models import Player
from games.models.names import LONGEST, clean_name, keys, name_key, search_key, skeletons
from games.runtime import bus, limits
from games.services.lookup import by_id, is_id
from games.services.visitors import Visitor, require_open_door

HOUSE_BOT_NAME = "House bot"
DELETED_NAME = "Deleted player"

_MANNERS = (
    "Amber Bold Brisk Calm Clever Dapper Deft Eager Gentle Jolly Keen Lucky Merry Nimble Patient "
    "Plucky Quick Quiet Sly Steady Sunny Swift Tidy Wily"
)
_CREATURES = (
    "Badger Curlew Dormouse Finch Fox Hare Hedgehog Heron Kestrel Lapwing Lynx Magpie Marten Newt "
    "Otter Owl Plover Puffin Raven Robin Seal Stoat Vole Wren"
)
_MOST_MATCHES = 12
_DOUBLE_CLICK = timedelta(seconds=10)


def find(player_id: str) -> Player:
    return by_id(Player.objects.all(), player_id, "player")


def matching(text: str, chosen: str = "") -> list[Player]:
    """The player with this id, or else those with this name, or else those whose name holds it.

    `chosen` is the id of a player who was picked from among namesakes, and stands for that name.
    """
    if is_id(chosen) and (found := list(Player.objects.filter(id=chosen, name=text))):
        return found
    if is_id(text) and (found := list(Player.objects.filter(id=text))):
        return found
    text = text[: 2 * LONGEST]
    key = search_key(text)
    as_typed = ExpressionWrapper(Q(name_key=name_key(text)), BooleanField()).desc()
    ordered = Player.objects.order_by(as_typed, F("username").asc(nulls_last=True), "-created_at")
    whole = list(ordered.filter(name_search=key)[:_MOST_MATCHES])
    return whole or list(ordered.filter(name_search__contains=key)[:_MOST_MATCHES])


def house_bot() -> Player:
    """The house bot's row, which is made on first use."""
    defaults = {"name": HOUSE_BOT_NAME, "bot": True, "password": make_password(None)}
    return Player.objects.get_or_create(id=Player.HOUSE_BOT_ID, defaults=defaults)[0]


def generated_name() -> str:
    manner, creature = secrets.choice(_MANNERS.split()), secrets.choice(_CREATURES.split())
    return f"{manner} {creature} {10 + secrets.randbelow(90)}"


def new_guest(visitor: Visitor, name: str, *, bot: bool = False) -> Player:
    require_open_door()
    name = available(name)
    visitor.spend_shared(limits.PLAYERS)
    return Player.objects.create(name=name, bot=bot, password=make_password(None))


def browser_guest(visitor: Visitor, browser: str) -> Player:
    """A guest with a generated name. Two requests at once from one browser get the same one."""
    require_open_door()
    visitor.spend_shared(limits.PLAYERS)
    player, _ = Player.objects.get_or_create(
        id=salted_hmac("rankfile.guest", browser, algorithm="sha256").hexdigest()[:12],
        defaults={"name": generated_name(), "password": make_password(None)},
    )
    if player.is_guest and player.is_active and clock.now() - player.created_at < _DOUBLE_CLICK:
        return player
    return new_guest(visitor, generated_name())


def available(text: str, owner: Player | None = None) -> str:
    """The name, tidied, unless another's account has it or one that looks like it."""
    if owner and not owner.is_guest and text == owner.name:
        # It may date from before a rule that would now refuse it.
        return text
    name = clean_name(text)
    key, looks = name_key(name), skeletons(name)
    others = Player.objects.exclude(username=None).exclude(id=owner.id if owner else "")
    reserved = (HOUSE_BOT_NAME, DELETED_NAME)
    if key in map(name_key, reserved) or others.filter(username=key).exists():
        raise _taken()
    like_reserved = any(looks.items() & skeletons(each).items() for each in reserved)
    if like_reserved or others.filter(Q(*looks.items(), _connector=Q.OR)).exists():
        raise Conflict("That name looks too like an account's. Choose another.")
    return name


def rename(player: Player, text: str) -> None:
    if player.id == Player.HOUSE_BOT_ID:
        raise Forbidden("The house bot keeps its name.")
    name = available(text, player)
    if player.is_guest:
        player.name = name
        player.save(update_fields=["name"])
    else:
        claim_name(player, name)


def claim_name(player: Player, name: str) -> None:
    """Save the player as the account of this name. Guests with it, or its like, get a number."""
    key = name_key(name)
    alike = Q(name_key=key) | Q(*skeletons(name).items(), _connector=Q.OR)
    try:
        with transaction.atomic():
            Player.objects.filter(id=player.id).update(name=name, username=key, **keys(name))
            for guest in Player.objects.filter(alike, username=None):
                guest.name = f"{guest.name[: LONGEST - 5]} {1000 + secrets.randbelow(9000)}"
                guest.save(update_fields=["name"])
    except IntegrityError:
        raise _taken() from None
    player.name, player.name_key, player.username = name, key, key


def withdraw_access(player: Player) -> None:
    """Make the player's open sockets show their credentials again, as after a log-out."""
    Player.objects.filter(id=player.id).update(access_version=F("access_version") + 1)
    bus.on_commit(bus.ACCESS)


def access_versions(player_ids: list[str]) -> dict[str, int]:
    active = Player.objects.filter(is_active=True).values_list("id", "access_version")
    return dict(row for some in batches(player_ids) for row in active.filter(id__in=some))


def _taken() -> Conflict:
    return Conflict("That name belongs to an account. Choose another, or log in if it is yours.")

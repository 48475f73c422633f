"""Telling who is asking, from a token or from the browser's cookie."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest, parse_cookie
from django.middleware.csrf import get_token
from django.utils.crypto import constant_time_compare

from games.db.connections import in_thread
from games.db.prepared import prepared
from games.models import Player
from games.services.players import players, tokens
from games.services.visitors import BANNED, LOGGED_OUT, NO_TOKEN, Visitor
from games.web.cookies import session_of
from games.web.links import is_loopback

_WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def visitor(request: HttpRequest) -> Visitor:
    """The browser's player. The API also takes tokens, through `games.api.auth`."""
    if isinstance(request.user, Player):
        return Visitor(request.user, request_address(request))
    from_a_page = "X-CSRFToken" in request.headers
    return Visitor(None, request_address(request), LOGGED_OUT if from_a_page else NO_TOKEN)


def ensure_guest(request: HttpRequest) -> Visitor:
    """The browser's player, who is made on the spot if it has none. Check CSRF first."""
    if not request.user.is_authenticated:
        secret = browser_secret(request)
        auth.login(request, players.browser_guest(visitor(request), secret))
        # Logging in changes the CSRF secret, which would break the forms in other open tabs.
        request.META["CSRF_COOKIE"] = secret
    return visitor(request)


def ban_notice(request: HttpRequest) -> dict[str, bool]:
    """A context processor. Django takes a banned player for nobody, who would be left to wonder."""
    nobody = hasattr(request, "user") and not request.user.is_authenticated
    player_id = nobody and request.session.get(auth.SESSION_KEY)
    banned = player_id and Player.objects.filter(id=player_id, is_active=False).exists()
    return {"ban": bool(banned)}


def browser_secret(request: HttpRequest) -> str:
    """The same for two requests from one browser, even if it never heard the first one's answer."""
    get_token(request)
    return str(request.META["CSRF_COOKIE"])


def request_address(request: HttpRequest) -> str:
    return address(request.headers, request.META.get("REMOTE_ADDR", ""))


def address(headers: Mapping[str, str], peer: str) -> str:
    """What limits are counted against: an IPv4 address, or an IPv6 /64."""
    # Nobody but a program on this machine, such as a proxy, connects over loopback.
    if header := settings.RANKFILE_PROXY_HEADER or (is_loopback(peer) and "x-forwarded-for"):
        # The proxy appends the address that it saw; anything before it is the client's own word.
        peer = headers.get(header, "").rpartition(",")[2].strip() or peer
    # Some proxies add the client's port, which differs for each connection.
    if with_port := _WITH_PORT.fullmatch(peer):
        peer = with_port[1] or with_port[2]
    try:
        parsed = ipaddress.ip_address(peer)
    except ValueError:
        return peer[:64]
    if isinstance(parsed, ipaddress.IPv4Address):
        return peer
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


def socket_headers(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


async def socket_visitor(headers: Mapping[str, str], address: str) -> Visitor:
    if is_token(authorization := headers.get("authorization", "")):
        return Visitor(await in_thread(tokens.bearer, authorization), address)
    if not is_own_origin(headers):
        return Visitor(None, address)
    cookies = parse_cookie(headers.get("cookie", ""))
    known = any(name != settings.CSRF_COOKIE_NAME for name in cookies)
    player = await in_thread(_session_player, cookies) if known else None
    if player and player.is_active:
        return Visitor(player, address)
    return Visitor(None, address, BANNED if player else LOGGED_OUT)


def is_token(authorization: str) -> bool:
    # A proxy that guards the whole site with a password leaves its Basic header on.
    return bool(authorization) and not authorization.lower().startswith("basic ")


def is_own_origin(headers: Mapping[str, str]) -> bool:
    origin = headers.get("origin", "").lower()
    if settings.RANKFILE_URL:
        return origin == str(settings.RANKFILE_URL)
    try:
        return bool(origin) and urlsplit(origin).netloc == headers.get("host", "").lower()
    except ValueError:
        return False


def _session_player(cookies: Mapping[str, str]) -> Player | None:
    # `auth.get_user` would do, but it may flush or rotate the session, and no socket can
    # pass a new cookie on.
    session = session_of(cookies)
    player = next(iter(_players(session.get(auth.SESSION_KEY, ""))), None)
    signed = session.get(auth.HASH_SESSION_KEY, "")
    valid = player and constant_time_compare(signed, player.get_session_auth_hash())
    return player if valid else None


@prepared
def _players(player_id: str) -> QuerySet[Player]:
    return Player.objects.filter(id=player_id)

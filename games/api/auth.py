"""Credentials on the API: a bearer token, or the browser's cookie with its CSRF token."""

from django.http import HttpRequest
from ninja.utils import check_csrf

from games.services.players import tokens
from games.services.visitors import Visitor
from games.web import credentials, errors


def visitor(request: HttpRequest) -> Visitor:
    authorization = request.headers.get("Authorization", "")
    if credentials.is_token(authorization):
        return Visitor(tokens.bearer(authorization), credentials.request_address(request))
    browser = credentials.visitor(request)
    if browser.player:
        require_csrf(request)
    return browser


def player(request: HttpRequest) -> Visitor:
    """A visitor who may play. Asked first, so that credentials are judged before all else."""
    found = visitor(request)
    found.admitted()
    return found


def require_csrf(request: HttpRequest) -> None:
    if request.method not in ("GET", "HEAD") and check_csrf(request):
        raise errors.csrf_refusal(request)

"""Refusals as HTTP responses: JSON under /api, and a page elsewhere."""

import logging
from collections.abc import Mapping
from concurrent.futures import Future
from functools import cache
from http import HTTPStatus
from typing import Any

import orjson
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.db.connections import FAULTS, recover
from games.engine.errors import (
    Forbidden,
    Malformed,
    NotFound,
    Overloaded,
    RateLimited,
    Refusal,
    TooLarge,
)
from games.messages.errors import error
from games.runtime.once import NotYet
from games.web import credentials

logger = logging.getLogger(__name__)

_EXPIRED = (
    "That page has expired, so its CSRF token was refused. Reload it and try again. "
    "Rankfile needs cookies to be allowed."
)
_WRONG_ORIGIN = (
    "This server does not know itself by the address of that page. "
    "If it is behind a proxy or a tunnel, its organiser must set RANKFILE_URL to that address."
)

_TITLES = {
    "malformed": "That did not make sense",
    "unauthenticated": "Log in first",
    "forbidden": "Not allowed",
    "veiled": "These cards are still hidden",
    "not_found": "Nothing here",
    "conflict": "Not just now",
    "too_large": "That is too much",
    "rate_limited": "Slow down a little",
    "unavailable": "Back in a moment",
}


def json_response(body: Mapping[str, Any], status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(body), content_type="application/json", status=status)


class PutOff(HttpResponse):
    """Never sent: the handler waits for the work, and then runs the request again."""

    def __init__(self, work: Future[Any]) -> None:
        super().__init__(status=503)
        self.work = work


def as_refusal(exception: Exception) -> Refusal | None:
    if isinstance(exception, Refusal):
        return exception
    if isinstance(exception, RequestDataTooBig):
        return TooLarge("That is more than this server takes in one request. Send less.")
    return recover(exception) if isinstance(exception, FAULTS) else None


def respond(
    request: HttpRequest, refusal: Refusal, body: Mapping[str, Any] | None = None
) -> HttpResponse:
    if isinstance(refusal, NotYet):
        return PutOff(refusal.work)
    body = body or error(refusal)
    if request.path.startswith("/api/") or request.path in ("/healthz", "/metrics"):
        response = json_response(body, refusal.status)
    else:
        title = _TITLES.get(refusal.code, HTTPStatus(refusal.status).phrase)
        context = {"status": refusal.status, "title": title, "message": str(refusal)}
        # The page's header names the viewer, which takes a database that works.
        viewer = None if refusal.status == 503 or not hasattr(request, "user") else request
        response = HttpResponse(render_to_string("error.html", context, viewer))
        response.status_code = refusal.status
    if isinstance(refusal, RateLimited | Overloaded):
        response["Retry-After"] = refusal.retry_after
        if isinstance(refusal, Overloaded):
            response["Refresh"] = refusal.retry_after
    elif refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    unreadable = Malformed("The server could not read that request. Check its address and body.")
    return respond(request, as_refusal(exception) or unreadable)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Forbidden("You may not do that. Log in as someone who may."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(request, csrf_refusal(request))


def csrf_refusal(request: HttpRequest) -> Refusal:
    if "Origin" not in request.headers or credentials.is_own_origin(request.headers):
        return Forbidden(_EXPIRED)
    _log_wrong_origin()
    return Forbidden(_WRONG_ORIGIN)


@cache
def _log_wrong_origin() -> None:
    logger.warning("A page at another address sent a form. Behind a proxy, set RANKFILE_URL.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, NotFound("There is nothing at this address. Check the link."))

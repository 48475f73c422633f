"""What every HTTP request passes through."""

import time
from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse

from games import clock, metrics
from games.db.connections import FAULTS, recover, release
from games.engine.errors import Malformed, Refusal
from games.runtime import limits
from games.services.visitors import Visitor
from games.web import credentials, errors, probes

View = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
_UNFRAMED_POLICY = f"{_POLICY}; frame-ancestors 'none'"
# Other sites show these, so they must not depend on who is asking.
_FOR_EVERYONE = ("/embed", "/preview.png")


def door(view: View) -> View:
    """First of all: probes, limits, and the headers that every response carries."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        try:
            # A load balancer asks by address, over plain HTTP, so probes skip the host checks.
            response = probes.ROUTES.get(request.path, admit)(request)
        except Refusal as refusal:
            response = errors.respond(request, refusal)
        finally:
            # Django would do it later, but not for a slow request that Daphne has given up on,
            # whose connection would then be lost to the pool for good.
            release()
        if not (settings.DEBUG and response.status_code == 500):
            # Django's `xframe_options_exempt` lifts both refusals to be framed.
            framed = getattr(response, "xframe_options_exempt", False)
            policy = _POLICY if framed else _UNFRAMED_POLICY
            response.headers.setdefault("Content-Security-Policy", policy)
        # Nearly every reply depends on who asks, and a shared cache must never lift the veil.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if not isinstance(response, errors.PutOff):
            seconds = time.perf_counter() - began
            metrics.REQUEST_SECONDS.labels(response.status_code).observe(seconds)
        return response

    def admit(request: HttpRequest) -> HttpResponse:
        Visitor(None, credentials.request_address(request)).spend(limits.REQUESTS)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise Malformed("The address holds a NUL character. Remove it and try again.")
        if request.path.endswith(_FOR_EVERYONE):
            request.COOKIES = {}
        return view(request)

    return middleware


class Refusals:
    """Lets a view raise a `Refusal`, or meet a database fault, and answers for it."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.session.session_key:
            try:
                # Django's error pages name the viewer too, and a fault there would be a crash.
                bool(request.user)
            except FAULTS as fault:
                return errors.respond(request, recover(fault))
        return self.view(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        refusal = errors.as_refusal(exception)
        return errors.respond(request, refusal) if refusal else None


def renew_session(view: View) -> View:
    """A guest is only their cookie, so a visit in a new month gives it a full life again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        session, month = request.session, clock.now().strftime("%Y-%m")
        working = response.status_code < 400 and session.accessed
        if working and "_auth_user_id" in session and session.get("month") != month:
            modified, session["month"] = session.modified, month
            try:
                # One that the view has changed is about to be saved anyway.
                if not modified:
                    session.save()
            except UpdateError:
                # The page is good even if the disk is full, and the next visit will try again.
                session.modified = False
        return response

    return middleware

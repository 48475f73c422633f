"""The session cookie, under a name of this site's own.

Cookies ignore ports, and any Django site deletes a `sessionid` that it does not know.
"""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

# What earlier releases used. It may be another site's, so it is read and never written.
_SHARED_NAME = "sessionid"


def claim_name() -> None:
    """Name the cookie after the secret key. The settings cannot, as that would make the key."""
    digest = salted_hmac("session cookie", "", algorithm="sha256").hexdigest()
    settings.SESSION_COOKIE_NAME = f"rankfile_{digest[:10]}"


def session_key(cookies: Mapping[str, str]) -> str:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(_SHARED_NAME, "")


class Sessions(SessionMiddleware):
    def __init__(self, view: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(view)
        claim_name()

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name, session = settings.SESSION_COOKIE_NAME, request.session
        if name in request.COOKIES or name in response.cookies or response.status_code >= 500:
            return response
        # Reading a session that this site does not know has cleared its key.
        if session.accessed and session.session_key:
            response.set_cookie(
                name,
                session.session_key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

"""The session cookie, under a name of this site's own.

Cookies ignore ports, and any Django site deletes a `sessionid` that it does not know.
"""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.db.connections import FAULTS
from games.web.sessions import SessionStore

_PREFIX = "rankfile_"
# What the first release's guests hold. It may be another site's, so it is read and never written.
_SHARED_NAME = "sessionid"
_MOST_TRIED = 16


def claim_name() -> None:
    """Name the cookie after the secret key. The settings cannot, as that would make the key."""
    digest = salted_hmac("session cookie", "", algorithm="sha256").hexdigest()
    settings.SESSION_COOKIE_NAME = _PREFIX + digest[:10]


def session_of(cookies: Mapping[str, str]) -> SessionStore:
    """The browser's session with this site, under whatever name an earlier secret key gave it."""
    names = [name for name in cookies if name.startswith(_PREFIX) or name == _SHARED_NAME]
    names.sort(key=lambda name: name != settings.SESSION_COOKIE_NAME)
    offered = [SessionStore(cookies[name]) for name in names[:_MOST_TRIED]]
    *others, last = offered or [SessionStore()]
    return next((each for each in others if each.exists(each.session_key or "")), last)


class Sessions(SessionMiddleware):
    def __init__(self, view: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(view)
        claim_name()

    def process_request(self, request: HttpRequest) -> None:
        try:
            request.session = session_of(request.COOKIES)
        except FAULTS:
            # `Refusals` meets the same fault when it reads this one, and answers for it.
            request.session = SessionStore("unreadable")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name, session = settings.SESSION_COOKIE_NAME, request.session
        # Django would delete a cookie that it does not know, which a restore may yet make good.
        held = request.COOKIES.get(name) if session.modified else request.COOKIES.pop(name, None)
        response = super().process_response(request, response)
        if name in response.cookies or response.status_code >= 500:
            return response
        if session.accessed and session.session_key not in (None, held):
            response.set_cookie(
                name,
                str(session.session_key),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

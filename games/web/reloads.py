"""Recognising a form that a reload sends again, where its answer cannot be a redirect.

Django masks the CSRF token afresh for each page, so only a repeat has the same fields.
"""

import hashlib

from django.http import HttpRequest

_REMEMBERED = 20


def remember(request: HttpRequest) -> None:
    if "csrfmiddlewaretoken" in request.POST:
        sent = [*request.session.get("forms", []), _digest(request)]
        request.session["forms"] = sent[-_REMEMBERED:]


def is_repeat(request: HttpRequest) -> bool:
    return _digest(request) in request.session.get("forms", [])


def _digest(request: HttpRequest) -> str:
    return hashlib.sha256(request.POST.urlencode().encode()).hexdigest()[:16]

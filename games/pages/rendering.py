"""What the pages' views share: rendering a page or a refused form."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.errors import RateLimited, Refusal, Unauthenticated
from games.pages.forms import NextForm
from games.web.credentials import visitor


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """Every template gets `me`, the viewer's player, and whether this server lets them play."""
    me, members_only = visitor(request).player, settings.RANKFILE_INVITATION_ONLY
    may_play = not members_only or (me is not None and not me.is_guest)
    shared = {"me": me, "members_only": members_only, "may_play": may_play}
    return render(request, template, shared | context)


def refused(request: HttpRequest, refusal: Refusal, template: str, **context: Any) -> HttpResponse:
    """A form's page again, with the reason as `error`."""
    response = page(request, template, error=str(refusal), **context)
    # 401 is for a challenge in a header, which a form does not make.
    response.status_code = 400 if isinstance(refusal, Unauthenticated) else refusal.status
    if isinstance(refusal, RateLimited):
        response["Retry-After"] = refusal.retry_after
    return response


def next_path(request: HttpRequest) -> str:
    """Where a form asked to go afterwards, if that is on this site."""
    return str(NextForm(request.POST).read()["next"] or NextForm(request.GET).read()["next"])

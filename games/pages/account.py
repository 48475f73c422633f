"""A player's own page: name, password, API tokens, their games to download, and deletion."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from games.engine.errors import Refusal
from games.pages import forms
from games.pages.rendering import next_path, page, refused
from games.runtime import limits
from games.services.players import accounts, players, tokens
from games.services.study import exports
from games.web import reloads
from games.web.credentials import visitor
from games.web.downloads import stream

View = Callable[..., HttpResponse]

_TEMPLATE = "account/account.html"


def _submits(form_class: type[forms.Form]) -> Callable[[View], View]:
    """One of the page's forms, whose fields become the view's arguments.

    If it is refused, the page comes back with the reason beside it.
    """

    def decorate(view: View) -> View:
        @never_cache
        @sensitive_post_parameters()
        @wraps(view)
        def answer(request: HttpRequest, **route: int) -> HttpResponse:
            if request.method != "POST" or not request.user.is_authenticated:
                return redirect("account")
            form = form_class(request.POST)
            try:
                return view(request, **route, **form.read())
            except Refusal as refusal:
                if form_class is forms.NameForm and "in_place" in request.POST:
                    messages.error(request, str(refusal))
                    return redirect(next_path(request) or "account")
                again = {"failed": view.__name__, "form": form, "next": next_path(request)}
                return refused(request, refusal, _TEMPLATE, **_holdings(request), **again)

        return answer

    return decorate


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return page(request, _TEMPLATE, **_holdings(request), next=next_path(request))


@_submits(forms.NameForm)
def rename(request: HttpRequest, name: str) -> HttpResponse:
    asking = visitor(request)
    asking.spend(limits.NAMES)
    players.rename(asking.known(), name)
    messages.success(request, f"You are now {asking.known().name}.")
    return redirect(next_path(request) or "account")


@_submits(forms.ChangePasswordForm)
def change_password(request: HttpRequest, current: str, password: str) -> HttpResponse:
    asking = visitor(request)
    accounts.change_password(asking, current, password)
    auth.update_session_auth_hash(request, asking.known())
    ended = "Your other devices are logged out, and your API tokens no longer work."
    messages.success(request, f"Your password is changed. {ended}")
    return redirect("account")


@_submits(forms.TokenForm)
def issue_token(request: HttpRequest, label: str) -> HttpResponse:
    if reloads.is_repeat(request):
        messages.info(request, "That token was made already, and is shown only once.")
        return redirect("account")
    secret = tokens.issue(visitor(request).known(), label)
    reloads.remember(request)
    # No redirect, which would mean keeping the secret somewhere until the next request.
    return page(request, _TEMPLATE, **_holdings(request), secret=secret)


@_submits(forms.Form)
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke(visitor(request).known(), token_id)
    messages.success(request, "That token no longer works.")
    return redirect("account")


@_submits(forms.DeletionForm)
def delete(request: HttpRequest, current: str, abandon: bool) -> HttpResponse:
    accounts.delete(visitor(request), current, abandon=abandon)
    auth.logout(request)
    messages.success(request, "You have been deleted. Your games remain, without your name.")
    return redirect("home")


@require_safe
@login_required
def games_zip(request: HttpRequest) -> StreamingHttpResponse:
    asking = visitor(request)
    asking.spend(limits.DOWNLOADS)
    return stream(exports.games_zip(asking.known()), "application/zip", "rankfile-games.zip")


def _holdings(request: HttpRequest) -> dict[str, Any]:
    me = visitor(request).known()
    return {"tokens": me.tokens.order_by("id"), "only_organiser": accounts.is_only_organiser(me)}

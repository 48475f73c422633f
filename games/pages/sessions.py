"""Signing up, logging in and logging out."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.engine.errors import Malformed, Refusal
from games.models import Player
from games.pages.rendering import next_path, page, refused
from games.services.players import accounts, players
from games.services.races import participation
from games.web.credentials import visitor

_form = require_http_methods(["GET", "HEAD", "POST"])


@_form
@sensitive_post_parameters()
def log_in(request: HttpRequest) -> HttpResponse:
    name, following = request.POST.get("name", ""), next_path(request)
    if request.method != "POST":
        for_organisers = following.startswith(reverse("admin:index"))
        return page(request, "account/login.html", next=following, for_organisers=for_organisers)
    try:
        account = accounts.log_in(visitor(request), name, request.POST.get("password", ""))
    except Refusal as refusal:
        return refused(request, refusal, "account/login.html", name=name, next=following)
    _become(request, account)
    racing = participation.unfinished(account.id).filter(ranked=True).first()
    return redirect(following or (reverse("game", args=[racing.id]) if racing else "home"))


@_form
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    asking = visitor(request)
    if asking.player and not asking.player.is_guest:
        return redirect("account")
    form = {
        "name": request.POST.get("name", asking.player.name if asking.player else ""),
        "invitation": request.POST.get("invitation", request.GET.get("invitation", "")).strip(),
        "next": next_path(request),
    }
    if request.method != "POST":
        return page(request, "account/signup.html", **form)
    try:
        account = accounts.sign_up(asking, form["name"], new_password(request), form["invitation"])
    except Refusal as refusal:
        return refused(request, refusal, "account/signup.html", **form)
    auth.login(request, account)
    messages.success(request, "Your account is ready. Log in with it on any device.")
    return redirect(form["next"] or "home")


@_form
def log_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    _become(request, None)
    return redirect("home")


def new_password(request: HttpRequest) -> str:
    """Typed twice, because no email can undo a slip."""
    password = request.POST.get("password", "")
    if password != request.POST.get("again", ""):
        raise Malformed("The two passwords differ. Type them again.")
    return password


def _become(request: HttpRequest, account: Player | None) -> None:
    leaving = visitor(request).player
    if account:
        auth.login(request, account)
    else:
        auth.logout(request)
    # Afterwards, or a socket could reconnect on the old session before it had gone.
    if leaving:
        players.withdraw_access(leaving)

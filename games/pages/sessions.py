"""Signing up, logging in and logging out."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.engine.errors import Refusal
from games.models import Player
from games.pages.forms import LogInForm, SignUpForm
from games.pages.rendering import next_path, page, refused
from games.services.players import accounts, players
from games.services.races import participation
from games.web.credentials import visitor

_form = require_http_methods(["GET", "HEAD", "POST"])


@_form
@sensitive_post_parameters()
def log_in(request: HttpRequest) -> HttpResponse:
    form, following = LogInForm(request.POST), next_path(request)
    for_organisers = following.startswith(reverse("admin:index"))
    context = {"form": form, "next": following, "for_organisers": for_organisers}
    if request.method != "POST":
        return page(request, "account/login.html", **context)
    try:
        account = accounts.log_in(visitor(request), **form.read())
    except Refusal as refusal:
        return refused(request, refusal, "account/login.html", **context)
    _become(request, account)
    racing = participation.unfinished(account.id).filter(ranked=True).first()
    return redirect(following or (reverse("game", args=[racing.id]) if racing else "home"))


@_form
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    asking = visitor(request)
    if asking.player and not asking.player.is_guest:
        return redirect("account")
    following = next_path(request)
    if request.method != "POST":
        name = asking.player.name if asking.player else ""
        form = SignUpForm(initial={"name": name, "invitation": request.GET.get("invitation")})
        return page(request, "account/signup.html", form=form, next=following)
    form = SignUpForm(request.POST)
    try:
        sent = form.read()
        invitation = sent["invitation"] or request.GET.get("invitation", "")
        account = accounts.sign_up(asking, sent["name"], sent["password"], invitation)
    except Refusal as refusal:
        return refused(request, refusal, "account/signup.html", form=form, next=following)
    auth.login(request, account)
    messages.success(request, "Your account is ready. Log in with it on any device.")
    return redirect(following or "home")


@_form
def log_out(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    _become(request, None)
    return redirect("home")


def _become(request: HttpRequest, account: Player | None) -> None:
    leaving = visitor(request).player
    if account:
        auth.login(request, account)
    else:
        auth.logout(request)
    # Afterwards, or a socket could reconnect on the old session before it had gone.
    if leaving:
        players.withdraw_access(leaving)

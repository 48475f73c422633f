"""Signing up, logging in, logging out, and carrying on from another device."""

import segno
from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.engine.errors import Conflict, Forbidden, Refusal
from games.models import Player
from games.pages.forms import GuestForm, LogInForm, SignUpForm
from games.pages.rendering import next_path, page, refused
from games.services.players import accounts, devices, merging, players
from games.services.races import participation
from games.web import links
from games.web.credentials import browser_secret, visitor

_form = require_http_methods(["GET", "HEAD", "POST"])


@_form
@sensitive_post_parameters()
def log_in(request: HttpRequest) -> HttpResponse:
    form, following = LogInForm(request.POST), next_path(request)
    for_organisers = following.startswith(reverse("admin:index"))
    context = {"form": form, "next": following, "for_organisers": for_organisers}
    if (guest := visitor(request).player) and guest.is_guest:
        context["holdings"] = merging.holdings(guest)
    if request.method != "POST":
        return page(request, "account/login.html", **context)
    try:
        sent = form.read()
        account, brought = accounts.log_in(
            visitor(request), sent["name"], sent["password"], bring_guest=not sent["leave_guest"]
        )
    except Refusal as refusal:
        return refused(request, refusal, "account/login.html", **context)
    return _arrive(request, account, brought, following)


@_form
@never_cache
def device_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    link = links.link(request, reverse("carry-on", args=[devices.issue(visitor(request))]))
    code = segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
    return page(request, "account/device_link.html", link=link, code=code)


@_form
@never_cache
def carry_on(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the form acts, so a chat that fetches the link for a preview does not spend it."""
    asking = visitor(request)
    if request.method == "POST":
        bring_guest = not GuestForm(request.POST).read()["leave_guest"]
        return _arrive(request, *devices.use(asking, secret, bring_guest=bring_guest))
    here = asking.player
    holdings = merging.holdings(here) if here and here.is_guest else None
    return page(request, "account/carry_on.html", guest=devices.guest_of(secret), holdings=holdings)


@_form
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    asking = visitor(request)
    if asking.player and not asking.player.is_guest:
        return redirect("account")
    following, invited = next_path(request), request.GET.get("invitation", "")
    if request.method != "POST":
        name = asking.player.name if asking.player else ""
        form = SignUpForm(initial={"name": name, "invitation": invited})
        spent = settings.RANKFILE_INVITATION_ONLY and invited and not accounts.unused(invited)
        return page(request, "account/signup.html", form=form, next=following, spent=spent)
    form = SignUpForm(request.POST)
    try:
        sent = form.read()
        account = _account(request, sent["name"], sent["password"], sent["invitation"] or invited)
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


def _arrive(
    request: HttpRequest, player: Player, brought: merging.Holdings | None, following: str = ""
) -> HttpResponse:
    _become(request, player)
    if brought:
        messages.success(request, _what_came_over(brought, player))
    racing = participation.unfinished(player.id).filter(ranked=True).first()
    return redirect(following or (reverse("game", args=[racing.id]) if racing else "home"))


def _what_came_over(brought: merging.Holdings, player: Player) -> str:
    counts = {"game": brought.games, "league": brought.leagues}
    things = [f"{count} {noun}{pluralize(count)}" for noun, count in counts.items() if count]
    taken = " and ".join(things) or "your guest’s part in its races"
    if player.is_guest:
        return f"{player.name} took over {taken}."
    words = [f"Your account took over {taken}."]
    if brought.guests_stand:
        words.append("The try that you raced first, as a guest, is your ranked one.")
    if brought.accounts_stand:
        words.append("Your account’s own ranked try stands, so the guest’s is now unranked.")
    return " ".join(words)


def _account(request: HttpRequest, name: str, password: str, invitation: str) -> Player:
    asking, browser = visitor(request), browser_secret(request)
    try:
        return accounts.sign_up(asking, name, password, invitation, browser)
    except (Conflict, Forbidden):
        if account := accounts.just_signed_up(asking, name, password, browser):
            return account
        raise


def _become(request: HttpRequest, account: Player | None) -> None:
    leaving = visitor(request).player
    if account:
        auth.login(request, account)
    else:
        auth.logout(request)
    # Afterwards, or a socket could reconnect on the old session before it had gone.
    if leaving:
        players.withdraw_access(leaving)

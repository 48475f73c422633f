"""Races, games and events: all read-only, and showing no more than the veil allows."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.admin.base import Table, link_row, site
from games.admin.players import NameSearch
from games.engine.errors import Refusal
from games.models import Game, GameEvent, Race, Void
from games.services import days, veil
from games.services.players import organiser
from games.store.games import codec
from games.web.credentials import visitor

_SECRET = "Secret until the race closes"


@admin.register(Race, site=site)
class Races(Table):
    list_display = ("__str__", "state", "grade", "host", "links")
    fields = ("id", "state", "grade", "host", "closed_at", "deal_number", "links")
    list_select_related = ("host",)
    search_fields = ("=id",)
    search_help_text = "A daily’s date, such as 2026-12-25, or a friends’ race’s id."
    ordering = ("-created_at",)
    actions = ("unlist",)

    @admin.action(description="Unlist, and remove the title")
    def unlist(self, request: HttpRequest, races: QuerySet[Race]) -> None:
        for race in races:
            try:
                organiser.unlist(race)
            except Refusal as refusal:
                messages.error(request, f"{race}: {refusal}")
            else:
                self.log_change(request, race, "Unlisted")
                messages.success(request, f"Unlisted {race}.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        return super().get_queryset(request).exclude(day__gt=days.today())

    def deal_number(self, race: Race) -> str:
        return veil.race_deal(race) or _SECRET

    def links(self, race: Race) -> str:
        return link_row(
            {
                "Page": reverse("race", args=[race.id]),
                "Ranked games": reverse(
                    "admin:games_game_changelist", query={"race": race.id, "ranked__exact": 1}
                ),
                "Standings as CSV": reverse("standings-csv", args=[race.id]),
            }
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(required=False, max_length=Void._meta.get_field("reason").max_length)


class RulingForm(ReasonForm, ActionForm):
    """The list's actions, with a reason beside them."""


@admin.register(Game, site=site)
class Games(NameSearch):
    list_display = ("id", "player", "race", "status", "cards", "time", "counts", "created_at")
    fields = (*list_display, "void_reason", "deal_number", "imported", "links")
    list_select_related = ("player", "race")
    list_filter = ("status", "ranked", "voided")
    lookups = ("status__exact", "ranked__exact", "voided__exact", "race", "player")
    name_field = "player__name_search"
    search_help_text = "A player’s name, or a game’s id."
    ordering = ("-created_at", "-id")
    actions = ("void", "restore")
    action_form = RulingForm

    @admin.display(description="home")
    def cards(self, game: Game) -> int:
        return game.shown_home

    def time(self, game: Game) -> timedelta | None:
        return None if game.shown_ms is None else timedelta(seconds=game.shown_ms // 1000)

    @admin.display(description="standing")
    def counts(self, game: Game) -> str:
        if game.voided:
            return "Set aside" if game.set_aside else "Voided"
        return "Ranked" if game.ranked else "Unranked"

    def void_reason(self, game: Game) -> str:
        return game.void.reason if game.voided else "-"

    def deal_number(self, game: Game) -> str:
        return veil.public_deal(game) or (_SECRET if game.race_id else "None")

    def links(self, game: Game) -> str:
        return link_row(
            {
                "Replay": reverse("game", args=[game.id]),
                "Events": reverse("admin:games_gameevent_changelist", query={"game": game.id}),
            }
        )

    @admin.action(description="Void the results")
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._rule(request, games, "Voided", voided=True)

    @admin.action(description="Restore the results")
    def restore(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._rule(request, games.filter(voided=True), "Restored", voided=False)

    def _rule(self, request: HttpRequest, games: QuerySet[Game], did: str, *, voided: bool) -> None:
        form = ReasonForm(request.POST)
        # The admin runs an action only once its form is valid.
        form.full_clean()
        count = 0
        for game in games:
            try:
                organiser.set_voided(game, voided=voided, reason=form.cleaned_data["reason"])
            except Refusal as refusal:
                messages.error(request, f"{game}: {refusal}")
            else:
                self.log_change(request, game, did)
                count += 1
        messages.info(request, f"{did} {count} {'result' if count == 1 else 'results'}.")


@admin.register(GameEvent, site=site)
class Events(Table):
    list_display = fields = ("game", "seq", "action", "at")
    list_select_related = ("game",)
    lookups = ("game",)
    search_fields = ("game__id__exact",)
    search_help_text = "A game’s id."
    sortable_by = ()

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("seq",) if request.GET.get("game") or request.GET.get("q") else ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameEvent]:
        viewer = visitor(request).id
        unclosed = Race.objects.filter(closed_at=None)
        hidden = [race.id for race in unclosed if veil.hides_race(race, viewer)]
        veiled = Q(game__race__in=hidden) & ~Q(game__player=viewer)
        return GameEvent.objects.annotate(veiled=veiled)

    def action(self, event: Any) -> str:
        # The deal's payload is the whole deck, so it is never read here.
        if event.seq == 0:
            return "deal"
        if event.veiled:
            return "Hidden while you can be ranked"
        return codec.decode(event.seq, event.kind, event.payload).action

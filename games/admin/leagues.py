"""Leagues, whose names an organiser can take down."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.admin.base import Table, link_row, site
from games.models import League
from games.services.players import organiser


@admin.register(League, site=site)
class Leagues(Table):
    list_display = fields = ("name", "owner", "members", "created_at", "links")
    list_select_related = ("owner",)
    search_fields = ("name", "=id")
    search_help_text = "A league’s name or id."
    ordering = ("-created_at",)
    actions = ("take_down_name",)

    @admin.action(description="Take down the name")
    def take_down_name(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        for league in leagues:
            organiser.take_down_name(league)
            self.log_change(request, league, "Took down the name")
            messages.success(request, f"Took down the name {league}.")

    def members(self, league: League) -> int:
        return league.memberships.count()

    def links(self, league: League) -> str:
        return link_row({"Page": reverse("league", args=[league.id])})

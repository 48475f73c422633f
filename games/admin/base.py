"""The admin site, whose logging in and out are the main site's, and the base of its pages."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib import admin, auth
from django.contrib.auth.views import redirect_to_login
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html_join

from games.services.players import players
from games.web.credentials import visitor


class Site(admin.AdminSite):
    site_header = site_title = settings.RANKFILE_NAME
    index_title = "Organise"
    enable_nav_sidebar = False

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django's own form would neither throttle guesses nor merge a guest's peeks.
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if request.method == "POST":
            leaving = visitor(request).known()
            auth.logout(request)
            players.withdraw_access(leaving)
        return redirect("home")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account")


site = Site()
site.disable_action("delete_selected")


def link_row(links: Mapping[str, str]) -> str:
    """Links side by side, from their labels and addresses."""
    return format_html_join(" · ", '<a href="{1}">{0}</a>', links.items())


class Table(admin.ModelAdmin):  # type: ignore[type-arg]
    """Any organiser may read it. Nobody may change it, unless a subclass says so."""

    # Django lets an address filter by any column, which would let a secret be guessed piecemeal.
    lookups: tuple[str, ...] = ()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        own = [getattr(each, "parameter_name", None) for each in self.list_filter]
        return lookup in (*self.lookups, *own)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

"""Players, whom an organiser can rename, ban and give a new password; and invitations."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from games.admin.base import Table, link_row, site
from games.engine.errors import Refusal
from games.models import Invitation, Player
from games.models.names import search_key
from games.services.players import organiser, players
from games.web import links, reloads


class NameSearch(Table):
    """Searched by id or by a part of a player's name, which ignores case and accents."""

    name_field = "name_search"
    search_fields = ("id",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if text := search_term.strip():
            named = Q((f"{self.name_field}__contains", search_key(text)))
            queryset = queryset.filter(named | Q(id=text))
        return queryset, False


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            return name if name == self.instance.name else players.available(name, self.instance)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


@admin.register(Player, site=site)
class Players(NameSearch):
    form = PlayerForm
    list_display = ("name", "kind", "banned", "created_at", "links")
    fields = ("name", "is_staff", "kind", "banned", "created_at", "links")
    search_help_text = "A part of a name, or an id."
    ordering = ("-created_at",)
    actions = ("ban", "lift_ban", "reset_password")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        # The house bot and what is left of deleted players are the server's own.
        people = super().get_queryset(request).exclude(id=Player.HOUSE_BOT_ID)
        return people.exclude(name=players.DELETED_NAME)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return site.has_permission(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        shown = ("kind", "banned", "created_at", "links")
        # A guest cannot log in to organise, and nobody should lock themselves out.
        return (*shown, "is_staff") if obj.is_guest or obj.id == request.user.pk else shown

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            players.rename(obj, obj.name)
        if "is_staff" in form.changed_data:
            obj.save(update_fields=["is_staff"])

    def kind(self, player: Player) -> str:
        if player.is_staff:
            return "Organiser"
        return "Bot" if player.bot else "Guest" if player.is_guest else "Account"

    @admin.display(ordering="is_active")
    def banned(self, player: Player) -> str:
        return "No" if player.is_active else "Yes"

    def links(self, player: Player) -> str:
        return link_row(
            {
                "Profile": reverse("profile", args=[player.id]),
                "Games": reverse("admin:games_game_changelist", query={"player": player.id}),
            }
        )

    @admin.action(description="Ban")
    def ban(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        for player in _others(request, chosen, "You cannot ban yourself."):
            organiser.set_banned(player, banned=True)
            self._done(request, player, "Banned")

    @admin.action(description="Lift the ban")
    def lift_ban(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        for player in chosen:
            organiser.set_banned(player, banned=False)
            self._done(request, player, "Lifted the ban on")

    @admin.action(description="Reset the password")
    def reset_password(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        if reloads.is_repeat(request):
            messages.info(request, "Those passwords were reset already, and are shown only once.")
            return None
        reloads.remember(request)
        passwords = []
        for player in _others(request, chosen, "Change your own password on your account page."):
            try:
                passwords.append((player, organiser.reset_password(player)))
            except Refusal as refusal:
                messages.error(request, str(refusal))
            else:
                self.log_change(request, player, "Reset the password")
        # A page rather than a message, which would be kept in a cookie.
        context = {**site.each_context(request), "title": "New passwords", "passwords": passwords}
        return TemplateResponse(request, "admin/passwords.html", context) if passwords else None

    def _done(self, request: HttpRequest, player: Player, did: str) -> None:
        self.log_change(request, player, f"{did} {player}")
        messages.success(request, f"{did} {player}.")


@admin.register(Invitation, site=site)
class Invitations(Table):
    list_display = ("__str__", "link", "created_at", "used_at")
    ordering = ("-created_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        page = links.link(request, reverse("signup"))
        return Invitation.objects.annotate(page=Value(page))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("note", "link", "used_at") if obj else ("note",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return site.has_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return site.has_permission(request)

    @admin.display(description="link to send")
    def link(self, invitation: Any) -> str:
        return "Used" if invitation.used_at else f"{invitation.page}?invitation={invitation.code}"


def _others(request: HttpRequest, chosen: QuerySet[Player], why_not: str) -> QuerySet[Player]:
    if chosen.filter(id=request.user.pk).exists():
        messages.error(request, why_not)
    return chosen.exclude(id=request.user.pk)

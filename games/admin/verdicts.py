"""The games that the referee set aside, or nearly did, each with its evidence."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.admin.base import Table, link_row, site
from games.models import Verdict
from games.referee import lines
from games.referee.pace import REACTIONS
from games.referee.verdict import Evidence
from games.services.players import organiser

_REASONS = {"too_fast": "too fast", "copied": "copied"}
_LINES = {
    lines.STORED: "the race’s stored winning line",
    lines.SOLVER: "the solver’s line",
    lines.BOT: "the bot’s line",
}


@admin.register(Verdict, site=site)
class Verdicts(Table):
    list_display = fields = ("player", "race", "ruling", "why", "links", "created_at")
    list_display_links = None
    list_select_related = ("game__player", "game__race")
    ordering = ("-created_at",)
    actions = ("restore",)

    def player(self, verdict: Verdict) -> str:
        return verdict.game.player.name

    def race(self, verdict: Verdict) -> str:
        return str(verdict.game.race)

    def ruling(self, verdict: Verdict) -> str:
        if verdict.game.set_aside:
            return f"Set aside: {_REASONS[verdict.game.set_aside]}"
        if verdict.game.voided:
            return "Voided"
        return "Restored" if verdict.reason else "Near case: it counts"

    @admin.display(description="evidence")
    def why(self, verdict: Verdict) -> str:
        found, said = Evidence(**verdict.evidence), []
        if verdict.reason == "too_fast" or not verdict.source:
            if found.home:
                said.append(f"{found.home} cards were home at {_seconds(found.home_ms)}.")
            if found.reactions_ms is not None:
                said.append(f"It played {REACTIONS} new cards in {_seconds(found.reactions_ms)}.")
        if verdict.source:
            source = _LINES.get(verdict.source, "one earlier game")
            said.append(f"{found.shared_moves} of its {found.moves} moves had been played before,")
            said.append(f"mostly in {source}, up to move {found.last_seq}.")
        return " ".join(said)

    def links(self, verdict: Verdict) -> str:
        links = {"Replay": reverse("game", args=[verdict.game_id])}
        if verdict.source and verdict.source not in _LINES:
            links["Side by side"] = reverse("compare", args=[verdict.game_id, verdict.source])
        return link_row(links)

    @admin.action(description="Restore the results")
    def restore(self, request: HttpRequest, verdicts: QuerySet[Verdict]) -> None:
        for verdict in verdicts.filter(game__voided=True):
            organiser.set_voided(verdict.game, voided=False)
            self.log_change(request, verdict.game, "Restored")
            messages.success(request, f"Restored {verdict.game.player}’s result.")


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.1f} s"

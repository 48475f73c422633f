"""The pages for finding games: those being played, past ones, and a player's."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.engine.errors import Malformed, NotFound, quoted
from games.models import Game
from games.pages.rendering import page, refused
from games.services import veil
from games.services.play import browse
from games.services.players import players, statistics
from games.services.races import lifecycle
from games.web.credentials import visitor

_FILTERS = ("player", "day", "deal", "status", "race")


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return page(request, "site/watch.html")


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    typed = {name: request.GET.get(name, "").strip() for name in _FILTERS}
    form = {"typed": typed, "filtered": any(typed.values()), "statuses": Game.Status.choices}
    try:
        found = _search(typed, visitor(request).id, request.GET.get("cursor"))
    except (Malformed, NotFound) as refusal:
        return refused(request, refusal, "site/games.html", **form)
    return page(request, "site/games.html", **form, **found)


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player = players.find(player_id)
    search = browse.Search(player=player.id)
    history, cursor = browse.page(search, visitor(request).id, request.GET.get("cursor"))
    figures = statistics.of(player)
    return page(
        request, "site/profile.html", player=player, figures=figures, games=history, cursor=cursor
    )


def _search(typed: Mapping[str, str], viewer: veil.Viewer, cursor: str | None) -> dict[str, Any]:
    player = None
    if typed["player"]:
        namesakes = players.matching(typed["player"])
        if len(namesakes) != 1:
            return {"namesakes": namesakes, "nobody": not namesakes}
        player = namesakes[0]
    race = lifecycle.settled(typed["race"]) if typed["race"] else None
    search = browse.Search(
        player.id if player else None, race, typed["status"], _day(typed["day"]), typed["deal"]
    )
    found, following = browse.page(search, viewer, cursor)
    return {"games": found, "cursor": following, "chosen": player, "race": race}


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Malformed(f"{quoted(text)} is not a day. Write one like 2026-12-25.") from None

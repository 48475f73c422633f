"""The pages for finding games: those being played, past ones, and a player's."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.engine.errors import Malformed, NotFound
from games.models import Game
from games.pages.forms import SearchForm
from games.pages.rendering import page, refused
from games.services import veil
from games.services.leagues import figures, records, seasons
from games.services.play import browse, reruns
from games.services.players import following, players, statistics
from games.services.races import lifecycle, listing
from games.services.study import habits
from games.web.credentials import visitor
from games.web.errors import json_response


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return page(request, "site/watch.html", events=listing.listed()[: listing.PAGE_SIZE])


@require_safe
def rerun(request: HttpRequest) -> HttpResponse:
    return json_response(reruns.choose(visitor(request)))


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    context = {"form": form, "statuses": Game.Status.choices}
    try:
        found = _search(form.read(), visitor(request).id, request.GET.get("cursor"))
    except (Malformed, NotFound) as refusal:
        return refused(request, refusal, "site/games.html", **context)
    return page(request, "site/games.html", **context, **found)


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player, me = players.find(player_id), visitor(request).player
    history, cursor = browse.history(player, visitor(request).id, request.GET.get("cursor"))
    return page(
        request,
        "site/profile.html",
        player=player,
        figures=statistics.of(player),
        medals=seasons.medals(player),
        daily_points=figures.daily_points(player),
        monthly_points=figures.monthly_points(player),
        habits=habits.of(player.id) if player == me else None,
        months=records.months(player) if player == me else [],
        friends=following.of(player) if player == me else [],
        followed=player.id in following.ids(visitor(request).id),
        record=records.head_to_head(me, player) if me and player != me else None,
        games=history,
        cursor=cursor,
    )


def _search(typed: Mapping[str, Any], viewer: veil.Viewer, cursor: str | None) -> dict[str, Any]:
    player = None
    if typed["player"]:
        namesakes = players.matching(typed["player"], chosen=typed["chosen"])
        if len(namesakes) != 1:
            return {"namesakes": browse.with_counts(namesakes), "nobody": not namesakes}
        player = namesakes[0]
    race = lifecycle.settled(typed["race"]) if typed["race"] else None
    search = browse.Search(
        player.id if player else None, race, typed["status"], typed["day"], typed["deal"]
    )
    found, onward = browse.page(search, viewer, cursor)
    return {"games": found, "cursor": onward, "chosen": player, "race": race}

"""Routes for seasons and leagues."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.api import auth
from games.api.operations import body, described
from games.messages import requests
from games.messages.tables import Table
from games.models import League
from games.services.leagues import leagues, owning, seasons, tables
from games.services.visitors import Visitor
from games.web.errors import json_response

router = Router(tags=["seasons and leagues"])

_TABLE = {200: Table}
_ABOUT_SOMEONE = described(_TABLE, requests.Someone, player=True)


@router.get("/seasons/{season}", **described(_TABLE))
def get_season(
    request: HttpRequest, season: str, bots: bool = False, cursor: str = ""
) -> HttpResponse:
    """The table of a month's dailies. `season` is `current`, or a month such as `2026-12`."""
    viewer = auth.visitor(request).id
    return json_response(seasons.page(seasons.find(season), viewer, cursor, bots=bots))


@router.post("/leagues", **described({201: Table}, requests.NewLeague, player=True))
def create_league(request: HttpRequest) -> HttpResponse:
    """Make a league, which you own and are a member of."""
    visitor = auth.player(request)
    league = leagues.create(visitor, body(request, requests.NewLeague))
    return json_response(_table(visitor, league), 201)


@router.get("/leagues/{league_id}", **described(_TABLE))
def get_league(request: HttpRequest, league_id: str, cursor: str = "") -> HttpResponse:
    """A league's table."""
    return json_response(_table(auth.visitor(request), leagues.find(league_id), cursor))


@router.patch("/leagues/{league_id}", **described(_TABLE, requests.LeagueChange, player=True))
def change_league(request: HttpRequest, league_id: str) -> HttpResponse:
    """As its owner, change its name, its last day, how many races count, or whether it is open."""
    visitor = auth.player(request)
    wanted = body(request, requests.LeagueChange)
    return json_response(_table(visitor, owning.change(visitor, leagues.find(league_id), wanted)))


@router.post("/leagues/{league_id}/remove", **_ABOUT_SOMEONE)
def remove_member(request: HttpRequest, league_id: str) -> HttpResponse:
    """As its owner, remove a member. They keep their row, and cannot join again."""
    return _about_someone(request, league_id, owning.remove)


@router.post("/leagues/{league_id}/readmit", **_ABOUT_SOMEONE)
def readmit_member(request: HttpRequest, league_id: str) -> HttpResponse:
    """As its owner, let someone who was removed join again."""
    return _about_someone(request, league_id, owning.readmit)


@router.post("/leagues/{league_id}/hand-over", **_ABOUT_SOMEONE)
def hand_over_league(request: HttpRequest, league_id: str) -> HttpResponse:
    """As its owner, make another member the owner."""
    return _about_someone(request, league_id, owning.hand_over)


@router.post("/leagues/{league_id}/join", **described(_TABLE, player=True))
def join_league(request: HttpRequest, league_id: str) -> HttpResponse:
    """Become a member."""
    visitor = auth.player(request)
    return json_response(_table(visitor, leagues.join(visitor, leagues.find(league_id))))


@router.post("/leagues/{league_id}/leave", **described(_TABLE, player=True))
def leave_league(request: HttpRequest, league_id: str) -> HttpResponse:
    """Stop being a member. An owner hands over to the earliest member."""
    visitor = auth.player(request)
    return json_response(_table(visitor, leagues.leave(visitor, leagues.find(league_id))))


def _about_someone(
    request: HttpRequest, league_id: str, action: Callable[[Visitor, League, str], League]
) -> HttpResponse:
    visitor = auth.player(request)
    player = body(request, requests.Someone).player
    return json_response(_table(visitor, action(visitor, leagues.find(league_id), player)))


def _table(visitor: Visitor, league: League, cursor: str = "") -> Table:
    return tables.page(leagues.tally(visitor, league), visitor.id, cursor)

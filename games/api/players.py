"""Routes for becoming a player, and for a player's figures."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.api import auth
from games.api.operations import body, described
from games.messages import games as shapes
from games.messages import requests
from games.messages.tables import Profile
from games.services.leagues import profiles
from games.services.players import following, players, tokens
from games.services.visitors import Visitor
from games.web import credentials
from games.web.errors import json_response

router = Router(tags=["players"])


@router.post("/players", **described({201: shapes.NewPlayer}, requests.NewPlayer))
def create_player(request: HttpRequest) -> HttpResponse:
    """Make a guest. Its token is shown only this once."""
    wanted = body(request, requests.NewPlayer)
    visitor = Visitor(None, credentials.request_address(request))
    with transaction.atomic():
        player = players.new_guest(visitor, wanted.name, bot=wanted.bot)
        token = tokens.issue(player)
    return json_response(shapes.NewPlayer(id=player.id, name=player.name, token=token), 201)


@router.get("/players/{player_id}", **described({200: Profile}))
def get_player(request: HttpRequest, player_id: str) -> HttpResponse:
    """A player, with the figures of their profile. `me` names the one whose token is sent."""
    visitor = auth.visitor(request)
    player = visitor.known() if player_id == "me" else players.find(player_id)
    return json_response(profiles.of(player))


@router.get("/following", **described({200: shapes.Following}, player=True))
def get_following(request: HttpRequest) -> HttpResponse:
    """The players whom you follow. Nobody else is told."""
    return _following(auth.visitor(request))


@router.post("/players/{player_id}/follow", **described({200: shapes.Following}, player=True))
def follow_player(request: HttpRequest, player_id: str) -> HttpResponse:
    """Follow a player."""
    following.follow(visitor := auth.player(request), players.find(player_id))
    return _following(visitor)


@router.post("/players/{player_id}/unfollow", **described({200: shapes.Following}, player=True))
def unfollow_player(request: HttpRequest, player_id: str) -> HttpResponse:
    """Stop following a player."""
    following.unfollow(visitor := auth.player(request), players.find(player_id))
    return _following(visitor)


@router.post("/session", include_in_schema=False)
def open_session(request: HttpRequest) -> HttpResponse:
    """For the site's own pages: make the browser a guest, unless it is someone already."""
    auth.require_csrf(request)
    return json_response(shapes.player(credentials.ensure_guest(request).known()))


def _following(visitor: Visitor) -> HttpResponse:
    followed = following.of(visitor.known())
    return json_response(shapes.Following(following=list(map(shapes.player, followed))))

"""Routes for reading a race, and for cheering a game."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.api import auth
from games.api.operations import body, described
from games.messages import requests
from games.messages.broadcasts import Cheers, Odds, OddsHistory, Report
from games.messages.games import Working
from games.services.broadcast import cheers, odds, reports
from games.services.play import watch
from games.services.races import lifecycle
from games.web.errors import json_response

router = Router(tags=["watching"])


@router.get("/races/{race}/odds", **described({200: Odds}))
def get_odds(request: HttpRequest, race: str, elapsed_ms: int | None = None) -> HttpResponse:
    """Each person's chance of first place in a race on one clock, at `elapsed_ms` or now."""
    return json_response(odds.at(auth.visitor(request), lifecycle.settled(race), elapsed_ms))


@router.get("/races/{race}/odds/history", **described({200: OddsHistory}))
def get_odds_history(request: HttpRequest, race: str) -> HttpResponse:
    """The odds at about 80 readings of the clock, from the deal on."""
    return json_response(odds.history(auth.visitor(request), lifecycle.settled(race)))


@router.get("/races/{race}/report", **described({200: Report, 202: Working}))
def get_report(request: HttpRequest, race: str) -> HttpResponse:
    """How the field played, and where it divided. Answers 202 until that has been worked out."""
    reply = reports.report(auth.visitor(request), lifecycle.settled(race))
    return json_response(reply, 202 if "progress" in reply else 200)


@router.get("/games/{game_id}/cheers", **described({200: Cheers}))
def get_cheers(request: HttpRequest, game_id: str) -> HttpResponse:
    """A game's cheers. Its player gets them once it has ended."""
    return json_response(cheers.of_game(watch.settled(game_id), auth.visitor(request).id))


@router.post("/games/{game_id}/cheers", **described({200: Cheers}, requests.Cheer))
def send_cheer(request: HttpRequest, game_id: str) -> HttpResponse:
    """Cheer someone else's game, while it runs or just after."""
    visitor, kind = auth.visitor(request), body(request, requests.Cheer).cheer
    return json_response(cheers.send(visitor, watch.settled(game_id), kind))

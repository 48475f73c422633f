"""Routes for learning from a game: records, forks, hints, chances, reviews and analyses."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.api import auth, replays
from games.api.operations import body, described
from games.messages import games as shapes
from games.messages import requests
from games.runtime import limits
from games.services.play import practice, watch
from games.services.study import analyses, chances, hints, records
from games.web.downloads import download
from games.web.errors import json_response

router = Router(tags=["study"])

_TEXT = {"content": {"text/plain": {"schema": {"type": "string"}}}}


@router.get(
    "/games/{game_id}/record",
    **described({}, extra={"responses": {200: {"description": "The record", **_TEXT}}}),
)
def get_record(request: HttpRequest, game_id: str) -> HttpResponse:
    """An ended game as a record, once any race on its deck has closed."""
    visitor = auth.visitor(request)
    game = watch.settled(game_id)
    visitor.spend_shared(limits.REPLAYS, game.seq + 1)
    record = records.export(game, visitor.id)
    return download(record, "text/plain; charset=utf-8", f"{game.id}.rfg")


@router.post(
    "/records",
    **described(
        {201: shapes.Game}, player=True, extra={"requestBody": {"required": True, **_TEXT}}
    ),
)
def import_record(request: HttpRequest) -> HttpResponse:
    """Store a record as an ended, unranked game of yours."""
    data = request.body
    visitor = auth.visitor(request)
    return json_response(watch.show(records.import_(visitor, data), visitor.id), 201)


@router.post("/games/{game_id}/forks", **described({201: shapes.Game}, requests.Fork, player=True))
def fork_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Play on from a position of an ended game, as an unranked game of yours."""
    visitor = auth.player(request)
    source, asked = watch.settled(game_id), body(request, requests.Fork)
    game = practice.fork(visitor, source, asked.seq, asked.moves)
    return json_response(watch.show(game, visitor.id), 201)


@router.get("/games/{game_id}/hint", **described({200: shapes.Hint}))
def get_hint(request: HttpRequest, game_id: str) -> HttpResponse:
    """A good move in an unranked game, judged from the visible cards alone."""
    return json_response(hints.hint(auth.visitor(request), watch.settled(game_id)))


@router.get("/games/{game_id}/chances", **described({200: shapes.Chances}))
def get_chances(
    request: HttpRequest, game_id: str, since: int = -1, luck: bool = False
) -> HttpResponse:
    """How often good play wins from each frame after `since`, on the visible cards alone."""
    visitor = auth.visitor(request)
    game = watch.settled(game_id)
    chances.require_allowed(game, visitor.id)
    make = partial(chances.of_game, visitor, game, since, luck=luck)
    return replays.reply(request, game, since, ("chances", luck), make)


@router.get("/games/{game_id}/review", **described({200: shapes.Review, 202: shapes.Working}))
def get_review(request: HttpRequest, game_id: str) -> HttpResponse:
    """Where an ended game was lost. Answers 202 until that has been worked out."""
    reply = analyses.review(auth.visitor(request), watch.settled(game_id))
    return json_response(reply, 202 if "progress" in reply else 200)


@router.get("/games/{game_id}/analysis", **described({200: shapes.Analysis, 202: shapes.Working}))
def get_analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    """The moves of an ended game that cost most. Answers 202 until they have been worked out."""
    reply = analyses.analysis(auth.visitor(request), watch.settled(game_id))
    return json_response(reply, 202 if "progress" in reply else 200)

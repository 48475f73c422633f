"""Routes for starting, playing and reading games."""

import asyncio
from datetime import date
from functools import partial

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.api import auth, replays
from games.api.operations import body, described
from games.db.connections import waiting
from games.messages import games as shapes
from games.messages import requests
from games.messages.frames import Frame, Frames, frame
from games.runtime import limits
from games.services import veil
from games.services.jobs import house_bot
from games.services.play import browse, commands, dares, practice, watch
from games.services.races import lifecycle
from games.web import errors
from games.web.errors import json_response

router = Router(tags=["games"])


@router.post("/games", **described({201: shapes.Game}, requests.NewGame, player=True))
def create_game(request: HttpRequest) -> HttpResponse:
    """Start a practice game. With `listed` false, it is in no list but your own."""
    visitor = auth.player(request)
    wanted = body(request, requests.NewGame)
    against = None if wanted.against is None else dares.game(wanted.against, wanted.deal or "")
    game = practice.start(
        visitor, wanted.deal, wanted.deck, wanted.grade, listed=wanted.listed, against=against
    )
    return json_response(watch.show(game, visitor.id), 201)


@router.get("/games", **described({200: shapes.Games}))
def list_games(
    request: HttpRequest,
    player: str = "",
    race: str = "",
    status: str = "",
    deal: str = "",
    day: date | None = None,
    cursor: str = "",
) -> HttpResponse:
    """List games, newest first. Pass a page's `next` as `cursor` for the page after it."""
    viewer = auth.visitor(request).id
    search = browse.Search(player, lifecycle.settled(race) if race else None, status, day, deal)
    games, following = browse.page(search, viewer, cursor)
    return json_response(shapes.Games(games=watch.show_all(games, viewer), next=following))


@router.get("/games/{game_id}", **described({200: shapes.Game}))
def get_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """A game with its latest frame."""
    viewer = auth.visitor(request).id
    return json_response(watch.show(watch.settled(game_id), viewer))


@router.get("/games/{game_id}/frames", **described({200: Frames}))
def get_frames(request: HttpRequest, game_id: str, since: int = -1) -> HttpResponse:
    """The frames after `since`, or all of them."""
    visitor = auth.visitor(request)
    game = watch.settled(game_id)
    veiled = veil.hides(game, visitor.id)
    make = partial(watch.frames, visitor, game, since, veiled=veiled)
    return replays.reply(request, game, since, ("frames", veiled), make)


@router.post("/games/{game_id}/commands", **described({200: Frame}, requests.Command, player=True))
def send_command(request: HttpRequest, game_id: str) -> HttpResponse:
    """Play a move, `undo`, `resign` or `finish`. Sending it again is safe."""
    data = request.body
    try:
        visitor = auth.visitor(request)
        player = visitor.admitted()
        visitor.spend(limits.COMMANDS)
        return json_response(waiting(async_to_sync(_command), game_id, player.id, data))
    except Exception as exception:
        if refusal := errors.as_refusal(exception):
            return errors.respond(request, refusal, requests.command_error(refusal, data))
        raise


@router.post("/bot-games", **described({201: shapes.Game}))
def create_bot_game(request: HttpRequest) -> HttpResponse:
    """Have the house bot start a practice game, to watch."""
    visitor = auth.visitor(request)
    return json_response(watch.show(house_bot.start_practice(visitor), visitor.id), 201)


async def _command(game_id: str, player_id: str, data: bytes) -> Frame:
    game = await commands.own_game(game_id, player_id)
    # A client that hangs up must not stop its stored move from reaching the watchers.
    outcome = await asyncio.shield(commands.submit(game, requests.parse_command(data)))
    return frame(game_id, outcome.state)

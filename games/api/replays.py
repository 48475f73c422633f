"""Replies about a whole game. An ended game's are made once, and kept compressed."""

import gzip
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse

from games.models import Game
from games.runtime import once
from games.web.errors import json_response


def reply(
    request: HttpRequest,
    game: Game,
    since: int,
    kind: Hashable,
    make: Callable[[], Mapping[str, Any]],
) -> HttpResponse:
    """`kind` tells apart the replies about one game. Ask the veil first, for each viewer."""
    if game.status == Game.Status.PLAYING or since >= 0:
        return json_response(make())
    packed = once.shared((game.id, kind), lambda: gzip.compress(orjson.dumps(make()), 6), len)
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(packed), "application/json")
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return HttpResponse(packed, "application/json", headers=headers)

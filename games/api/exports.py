"""The route that gives past games as data."""

from datetime import datetime

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router

from games.api import auth
from games.api.operations import described
from games.messages.games import ExportedGame
from games.services.players import players
from games.services.races import lifecycle
from games.services.study import archive
from games.web.downloads import stream

router = Router(tags=["data"])

LINES = "application/x-ndjson"


@router.get("/export/games", **described({200: ExportedGame}, extra={"x-reply-type": LINES}))
def export_games(
    request: HttpRequest, race: str = "", player: str = "", since: datetime | None = None
) -> StreamingHttpResponse:
    """Ended games, a line of JSON each, oldest first, from those begun at `since`.

    It has each listed game and your own unlisted ones, once any race on their deck has closed.
    """
    visitor = auth.visitor(request)
    parts = archive.export(
        visitor,
        lifecycle.settled(race) if race else None,
        players.find(player) if player else None,
        since,
    )
    return stream(parts, LINES, "rankfile-games.ndjson")

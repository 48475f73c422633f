"""The pictures that a chat shows beside a link. They hold no card, and are the same for all."""

import hashlib

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.broadcast import pictures
from games.engine.cards import DECK_SIZE
from games.runtime import limits, once, workers
from games.services.play import watch
from games.services.races import lifecycle
from games.services.standings import standings
from games.web.credentials import visitor

_LANES = 4
# The chart of a game's cards home, in the picture's pixels.
_LEFT, _WIDTH, _FLOOR, _HEIGHT = 70, 1060, 560, 230


@require_safe
@cache_control(public=True, max_age=300)
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    row = watch.settled(game_id)
    track = watch.track(row)
    span = max(track[-1][0] if track else 0, 1)
    # A record with no times has every move at nought.
    along = [ms / span if span > 1 else at / len(track) for at, (ms, _) in enumerate(track, 1)]
    steps = "".join(
        f"H{_LEFT + _WIDTH * share:.0f}V{_FLOOR - _HEIGHT * home / DECK_SIZE:.0f}"
        for share, (_, home) in zip(along, track, strict=True)
    )
    line = f"M{_LEFT} {_FLOOR}{steps}H{_LEFT + _WIDTH}"
    return _picture(request, "preview/game.svg", game=row, race=row.race, line=line)


@require_safe
@cache_control(public=True, max_age=300)
def race(request: HttpRequest, name: str) -> HttpResponse:
    row = lifecycle.settled(name)
    top = standings.top(row)
    lanes = [each for each in top["rows"] if each["place"]][:_LANES]
    return _picture(request, "preview/race.svg", race=row, people=top["people"], lanes=lanes)


def _picture(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    svg, asker = render_to_string(template, context), visitor(request)

    def draw() -> bytes:
        asker.spend_shared(limits.PICTURES)
        return workers.REPORTS.run(pictures.png, svg)

    drawn = once.shared(hashlib.sha256(svg.encode()).digest(), draw, len)
    return HttpResponse(drawn, "image/png")

"""Planning a friends' race, and inviting people to it by QR code and calendar file."""

import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.engine.errors import NotFound
from games.models import Race
from games.models.names import LONGEST_TITLE
from games.pages import calendars
from games.pages.rendering import page
from games.services.leagues import leagues
from games.services.races import lifecycle, listing
from games.web import links
from games.web.credentials import visitor
from games.web.downloads import download

_SPANS = (("an hour", 1), ("a day", 24), ("3 days", 72), ("a week", 168), ("2 weeks", 336))


@require_safe
def new(request: HttpRequest) -> HttpResponse:
    viewer, asked = visitor(request).id, request.GET.get("league", "")
    owned = list(leagues.of(viewer).filter(owner=viewer))
    return page(
        request,
        "race/new.html",
        leagues=owned,
        chosen=next((league for league in owned if league.id == asked), None),
        asked=asked,
        spans=_SPANS,
        longest_title=LONGEST_TITLE,
        usual_minutes=settings.RANKFILE_RACE_SECONDS / 60,
    )


@require_safe
def qr_code(request: HttpRequest, name: str) -> HttpResponse:
    picture = io.BytesIO()
    code = segno.make_qr(link(request, lifecycle.settled(name)), error="m")
    # Its own white margin lets a camera read it on any background.
    code.save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), "image/svg+xml")


@require_safe
def calendar_file(request: HttpRequest, name: str) -> HttpResponse:
    race = lifecycle.settled(name)
    if not calendars.start_of(race):
        raise NotFound("This race has no start time to put in a calendar. Open the race's page.")
    content = calendars.of({link(request, race): race})
    return download(content, calendars.CONTENT_TYPE, f"rankfile-{race.id}.ics")


@require_safe
def league_calendar(request: HttpRequest, league_id: str) -> HttpResponse:
    league = leagues.find(league_id)
    races = {link(request, race): race for race in listing.in_calendar(league)}
    return HttpResponse(calendars.of(races, league.name), calendars.CONTENT_TYPE)


def link(request: HttpRequest, race: Race) -> str:
    return links.link(request, reverse("race", args=[race.id]))

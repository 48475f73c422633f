"""Planning a friends' race, and inviting people to it by QR code and calendar file."""

import io
from datetime import timedelta
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import clock
from games.engine.errors import NotFound
from games.models import Race
from games.pages.rendering import page
from games.services.leagues import leagues
from games.services.races import lifecycle
from games.web import links
from games.web.credentials import visitor
from games.web.downloads import download

_REMINDER = timedelta(minutes=10)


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
    # Imported here because it is slow to load, and most processes never need it.
    import icalendar

    race = lifecycle.settled(name)
    if not (race.scheduled_at and race.starts_at):
        raise NotFound("This race has no start time to put in a calendar. Open the race's page.")
    address = link(request, race)
    reminder = icalendar.Alarm()
    reminder.add("action", "DISPLAY")
    reminder.add("description", "Your race is about to start")
    reminder.add("trigger", -_REMINDER)
    event = icalendar.Event()
    event.add("uid", f"{race.id}@{urlsplit(address).netloc}")
    event.add("dtstamp", clock.now())
    event.add("dtstart", race.starts_at)
    event.add("duration", timedelta(seconds=race.time_limit_ms // 1000))
    # icalendar would make a line break of \N, so a word joiner goes between the two.
    event.add("summary", race.title.replace("\\N", "\\\N{WORD JOINER}N") or "Rank and File race")
    event.add("description", f"A race at Rank and File solitaire. Join before it starts: {address}")
    event.add("url", address)
    event.add_component(reminder)
    calendar = icalendar.Calendar(prodid="-//Rankfile//EN", version="2.0")
    calendar.add_component(event)
    return download(calendar.to_ical(), "text/calendar; charset=utf-8", f"rankfile-{race.id}.ics")


def link(request: HttpRequest, race: Race) -> str:
    return links.link(request, reverse("race", args=[race.id]))

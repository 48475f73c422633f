"""Races as iCalendar files."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from games import clock
from games.models import Race

CONTENT_TYPE = "text/calendar; charset=utf-8"

_REMINDER = timedelta(minutes=10)
_REFRESH = timedelta(hours=1)


def start_of(race: Race) -> datetime | None:
    """The start that a calendar holds. A race that has lost it is marked there as cancelled."""
    if race.scheduled_at:
        return min(race.scheduled_at, race.deals_at or race.scheduled_at)
    return race.former_start


def of(races: Mapping[str, Race], name: str = "") -> bytes:
    """From races by their addresses. With a name, it is a calendar to subscribe to."""
    # Imported here because it is slow to load, and most processes never need it.
    import icalendar

    calendar = icalendar.Calendar(prodid="-//Rankfile//EN", version="2.0")
    if name:
        calendar.add("x-wr-calname", icalendar.vText(_text(name)))
        calendar.add("refresh-interval", icalendar.vDuration(_REFRESH), {"value": "DURATION"})
    for address, race in races.items():
        event = icalendar.Event()
        event.add("uid", f"{race.id}@{urlsplit(address).netloc}")
        event.add("sequence", race.sequence)
        event.add("status", "CONFIRMED" if race.scheduled_at else "CANCELLED")
        event.add("dtstamp", clock.now())
        event.add("dtstart", start_of(race))
        event.add("duration", timedelta(seconds=(race.open_ms or race.time_limit_ms) // 1000))
        event.add("summary", _text(race.title) or "Rank and File race")
        event.add("description", f"A race at Rank and File solitaire: {address}")
        event.add("url", address)
        if race.scheduled_at:
            reminder = icalendar.Alarm()
            reminder.add("action", "DISPLAY")
            reminder.add("description", "Your race is about to start")
            reminder.add("trigger", -_REMINDER)
            event.add_component(reminder)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _text(typed: str) -> str:
    # icalendar would make a line break of \N, so a word joiner goes between the two.
    return typed.replace("\\N", "\\\N{WORD JOINER}N")

"""Planning an event, its waiting room and files, and the lists that it appears in."""

import re
from datetime import timedelta

import icalendar
import pytest
from django.utils import timezone

from games.messages.requests import NewLeague, NewRace
from games.services.leagues import leagues
from games.services.races import friends
from tests.pages.browsing import browser, words
from tests.support.acting import guest

pytestmark = pytest.mark.usefixtures("daily")


def event(host, days=3, **settings):
    starts_at = timezone.now().replace(microsecond=0) + timedelta(days=days)
    return friends.create(host, NewRace(starts_at=starts_at, **settings))


def test_the_form_offers_only_leagues_that_the_host_owns_and_preselects_the_one_asked_for():
    ada, bob = guest("Ada"), guest("Bob")
    first, second = (leagues.create(ada, NewLeague(name=name)) for name in ("<b>One", "Two"))
    bobs = leagues.join(ada, leagues.create(bob, NewLeague(name="Bob's")))
    form = browser(ada).get("/races/new", {"league": first.id}).text
    assert re.findall(r'<option value="(\w{12})"( selected)?>(.*?)<', form) == [
        (second.id, "", "Two"),
        (first.id, " selected", "&lt;b&gt;One"),
    ]
    assert "will not count" not in form
    assert "will not count" in words(browser(ada).get("/races/new", {"league": bobs.id}))


@pytest.mark.parametrize("title", ['Zoë; "Z", <b>' + "é" * 40, r"a\nEND:VEVENT\\,", r"A\Night"])
def test_the_calendar_file_keeps_the_start_and_the_title(title):
    race = event(guest(), title=title, limit_ms=600_000)
    response = browser().get(f"/races/{race.id}/event.ics")
    assert response["Content-Type"].startswith("text/calendar")
    assert f"DTSTART:{race.starts_at:%Y%m%dT%H%M%S}Z\r\n" in response.text
    (entry,) = icalendar.Calendar.from_ical(response.content).events
    assert entry["summary"].replace("\N{WORD JOINER}", "") == title
    assert entry.end == race.starts_at + timedelta(minutes=10)
    assert entry["url"] == f"http://testserver/races/{race.id}"


def test_a_race_with_no_start_has_no_calendar_file():
    for name in (friends.create(guest()).id, "today"):
        assert browser().get(f"/races/{name}/event.ics").status_code == 404


def test_each_race_has_its_own_qr_code():
    first, second = (browser().get(f"/races/{event(guest()).id}/qr.svg") for _ in range(2))
    assert first["Content-Type"] == "image/svg+xml"
    assert "viewBox" in first.text
    assert first.text != second.text
    assert browser().get("/races/nonesuch/qr.svg").status_code == 404

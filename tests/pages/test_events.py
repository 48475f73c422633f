"""Planning an event, its waiting room and files, and the lists that it appears in."""

import io
import re
from datetime import timedelta

import pytest
import segno
import vobject
from django.utils import timezone

from games.messages.requests import NewLeague, NewRace, RaceChange
from games.services.leagues import leagues
from games.services.races import friends, hosting, listing
from tests.pages.browsing import browser, data, words
from tests.support.acting import act, dealt, guest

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
    entry = vobject.readOne(response.text).vevent
    assert entry.summary.value.replace("\N{WORD JOINER}", "") == title
    assert (entry.dtstart.value, entry.duration.value) == (race.starts_at, timedelta(minutes=10))
    assert entry.url.value == f"http://testserver/races/{race.id}"


def test_calendars_follow_a_change_and_a_cancellation_under_one_uid():
    ada = guest()
    league = leagues.create(ada, NewLeague(name="Club; A, B"))
    race, other = event(ada, league=league.id), event(ada, 9, league=league.id)
    first, later = race.starts_at, race.starts_at + timedelta(days=1)

    def entry():
        own = vobject.readOne(browser().get(f"/races/{race.id}/event.ics").text).vevent
        whole = vobject.readOne(browser().get(f"/leagues/{league.id}/events.ics").text)
        assert whole.x_wr_calname.value == league.name
        read = [
            (it.uid.value, it.sequence.value, it.status.value, it.dtstart.value)
            for it in (own, *whole.vevent_list)
        ]
        assert read[1:] == [(f"{other.id}@testserver", "0", "CONFIRMED", other.starts_at), read[0]]
        assert read[0][0] == f"{race.id}@testserver"
        return read[0][1:]

    assert entry() == ("0", "CONFIRMED", first)
    hosting.change(ada, race, RaceChange(title="Final"))
    hosting.change(ada, race, RaceChange(starts_at=later))
    assert entry() == ("2", "CONFIRMED", later)
    for path in ("/", f"/leagues/{league.id}"):
        assert f"moved from {first.day} {first:%b}" in words(browser(ada).get(path))
    hosting.end(ada, race, 0)
    assert entry() == ("3", "CANCELLED", later)
    for path in ("/", f"/leagues/{league.id}"):
        assert "Final Cancelled" in words(browser(ada).get(path))


def test_an_overlong_name_keeps_the_entrant_on_the_races_page():
    ada = guest()
    path = f"/races/{event(ada).id}"
    form = {"name": "x" * 25, "next": path, "in_place": ""}
    page = browser(ada).post("/account/name", form, follow=True)
    assert (page.redirect_chain, "2 to 24 characters" in words(page)) == ([(path, 302)], True)


def test_a_race_with_no_start_has_no_calendar_file():
    for name in (friends.create(guest()).id, "today"):
        assert browser().get(f"/races/{name}/event.ics").status_code == 404


def test_the_qr_code_holds_the_races_link():
    race, expected = event(guest()), io.BytesIO()
    code = segno.make_qr(f"http://testserver/races/{race.id}", error="m")
    code.save(expected, kind="svg", light="white", omitsize=True)
    response = browser().get(f"/races/{race.id}/qr.svg")
    assert (response["Content-Type"], response.content) == ("image/svg+xml", expected.getvalue())
    assert browser().get("/races/nonesuch/qr.svg").status_code == 404


def test_the_waiting_room_gives_the_settings_and_a_labelled_start():
    ada, title = guest(), "<i>Club</i> night"
    league = leagues.create(ada, NewLeague(name="<b>Office"))
    race = event(ada, title=title, limit_ms=900_000, league=league.id, listed=True)
    page = browser().get(f"/races/{race.id}")
    for fact in (title, "15 min limit", "<b>Office", "Open to all", "Add to calendar"):
        assert fact in words(page)
    assert league.id not in page.text
    assert f'href="/leagues/{league.id}"' in browser(ada).get(f"/races/{race.id}").text
    assert f"{race.starts_at:%Y, %H:%M} UTC" in words(page)
    assert not re.search("<i>Club|<b>Office", page.text + browser().get("/watch").text)


def test_the_waiting_room_tells_each_viewer_their_part():
    ada, bob, cy = guest("Ada"), guest("Bob"), guest("Cy")
    race = event(ada, host_plays=False)

    def told(viewer):
        # The dialogs come last, and are the same for everyone.
        return words(browser(viewer).get(f"/races/{race.id}")).partition("On the start line")[0]

    assert "Start it sooner Join the race Add the bot You are hosting without" in told(ada)
    assert "Ada invites you" in told(bob)
    for entrant in (bob, cy):
        friends.join(entrant, race)
    assert "You are in. Be here for the start" in told(bob)
    assert not re.search("Keep this page open|Cancel", told(bob))
    hosting.remove(ada, race, cy.id)
    assert "The host removed you" in told(cy)
    assert "Join" not in told(cy)
    for leaver in (ada, bob):
        friends.leave(leaver, race)
    assert "you will be the host" in told(None)
    hosting.end(ada, friends.join(ada, race), 0)
    assert "The host cancelled" in told(bob)


def test_coming_events_are_ones_own_then_ones_leagues_then_the_listed():
    ada, bob = guest("Ada"), guest("Bob")
    league = leagues.join(ada, leagues.create(bob, NewLeague(name="Office")))
    event(bob, 1)
    hosting.end(bob, event(bob, 1, listed=True), 0)
    later, sooner = event(bob, 3, listed=True), event(bob, 2, listed=True)
    leagues_own, own = event(bob, 4, league=league.id), friends.join(ada, event(bob, 5))

    def shown(viewer, path):
        return re.findall(r'href="/races/([A-Za-z0-9]{12})"', browser(viewer).get(path).text)

    assert shown(ada, "/") == [own.id, leagues_own.id, sooner.id, later.id]
    assert shown(None, "/") == shown(ada, "/watch") == [sooner.id, later.id]
    assert "2 entrants" in words(browser(ada).get("/"))


def test_every_page_knows_of_a_race_until_the_viewers_game_has_ended(clock):
    ada, bob = guest("Ada"), guest("Bob")
    event(ada, host_plays=False)
    assert 'id="awaited"' not in browser(ada).get("/how-to-play").text
    coming, running = event(ada), dealt(clock, ada, bob)
    game = running.entries.get(player=ada.id).game
    for path in ("/how-to-play", "/account", f"/games/{game.id}", "/no-such-page"):
        assert data(browser(ada).get(path), "awaited") == [
            {"player": ada.id, "race": running.id, "game": game.id},
            {"player": ada.id, "race": coming.id, "game": None},
        ]
    act(game, ["resign"])
    assert [entry["race"] for entry in listing.awaited(ada.id)] == [coming.id]


def test_only_a_host_with_no_game_running_is_offered_to_call_time(clock):
    ada, bob = guest("Ada"), guest("Bob")
    race = dealt(clock, ada, bob)

    def offered(viewer):
        return 'data-shows="call-time"' in browser(viewer).get(f"/races/{race.id}").text

    assert not offered(ada)
    act(race.entries.get(player=ada.id).game, ["resign"])
    assert (offered(ada), offered(bob), offered(None)) == (True, False, False)

"""Three weeks of a league in real browsers, on a server whose clock is moved."""

import time
from calendar import SUNDAY, Calendar
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import vobject
from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_league_night import run_to
from tests.cluster import rigged

LONDON = ZoneInfo("Europe/London")
LONG_NAME = "W" * 60
NOTE_WAKE_LOCKS = "navigator.wakeLock.request = async () => void (window.keptAwake = true)"


def test_a_weekly_event_is_postponed_joined_late_and_left_across_a_change_of_clocks(
    serve, visit, assert_accessible
):
    march = Calendar().itermonthdates(datetime.now(UTC).year + 1, 3)
    change = max(day for day in march if day.month == 3 and day.weekday() == SUNDAY)
    first = datetime(change.year, 3, change.day - 9, 20, tzinfo=LONDON)
    fridays = [first + timedelta(weeks=week) for week in range(4)]
    assert [f"{it.astimezone(UTC):%H}" for it in fridays] == ["20", "20", "19", "19"]
    ahead = first.timestamp() - 86400 - time.time()
    server = serve(**rigged.OPTIONS, AHEAD=str(ahead))
    rigged.upset(server, hold=0)

    def go_to(instant):
        nonlocal ahead
        rigged.upset(server, shift=(step := instant.timestamp() - time.time() - ahead))
        ahead += step

    def name(seat, text):
        seat.page.get_by_text("Change name").click()
        seat.page.get_by_label("Your name").fill(text)
        seat.page.locator(".playing-as").get_by_role("button", name="Save").click()
        expect(seat.page.get_by_text(f"You are now {text}")).to_be_visible()

    ann = visit(server, timezone_id="Europe/London")
    bo, cy = (visit(server, timezone_id="America/New_York", **PHONE) for _ in range(2))
    bo.page.add_init_script(NOTE_WAKE_LOCKS)
    ann.page.goto(f"{server.url}/leagues")
    ann.page.get_by_label("Name", exact=True).fill("Teh club")
    ann.page.get_by_label("Count the daily races").uncheck()
    ann.button("Make the league").click()
    name(ann, "Ann")
    league = ann.page.url
    ann.button("Change the league").click()
    assert_accessible(ann.page)
    ann.page.get_by_label("Name", exact=True).fill(LONG_NAME)
    ann.button("Save").click()
    expect(ann.page.locator("h1")).to_have_text(LONG_NAME)
    for seat, text in ((bo, "Bo"), (cy, "Cy")):
        seat.page.goto(league)
        seat.button("Join the league").click()
        name(seat, text)
    assert bo.page.evaluate("document.documentElement.scrollWidth") == 390

    ann.page.get_by_role("link", name="Schedule a race").click()
    ann.page.get_by_label("Title").fill("Friday")
    ann.page.get_by_label("Start, in").fill(f"{first:%Y-%m-%dT%H:%M}")
    ann.page.get_by_label("Repeat it each week").check()
    ann.page.get_by_label("I am playing").uncheck()
    ann.button("Create the race").click()
    expect(ann.page.get_by_text("Weekly", exact=True)).to_be_visible()

    def coming(start):
        """The next event, which each page gives at the same instant."""
        ann.page.goto(league)
        event = ann.page.locator(".events li", has_text="Scheduled")
        expect(event).to_contain_text(f"{start:%H:%M}")
        return event.locator("a").get_attribute("href").rpartition("/")[2]

    def join(race, *seats):
        for seat in seats:
            seat.page.goto(f"{server.url}/races/{race}")
            seat.button("Join the race").click()
            expect(seat.page.get_by_text("You are in.")).to_be_visible()

    def deal(race, start, *seats):
        go_to(start - timedelta(seconds=4))
        for seat in seats:
            seat.reach(0)
        shown = "from games.models import Race; print(Race.objects.get(id={!r}).winning_line)"
        return server.shell(shown.format(race)).split()

    race = coming(first)
    join(race, ann, bo, cy)
    assert bo.page.evaluate("window.keptAwake")
    line = deal(race, first, ann, bo, cy)
    assert bo.page.evaluate("window.keptAwake")
    for seat, cards in ((ann, 5), (bo, 3), (cy, 1)):
        run_to(seat, race, line, cards)

    # The second is put off by a day. Cy is late for it, and Ann makes no move.
    race, saturday = coming(fridays[1]), fridays[1] + timedelta(days=1)
    join(race, ann, bo)
    bo.page.goto(server.url)
    expect(bo.page.locator("#events")).to_contain_text("Friday")
    ann.button("Change").click()
    assert_accessible(ann.page)
    ann.page.get_by_label("Start, in").fill(f"{saturday:%Y-%m-%dT%H:%M}")
    ann.button("Save").click()
    expect(bo.page.locator("#race-notice")).to_contain_text(
        f"Moved to {saturday.day} Mar {saturday.year}, 16:00"
    )
    expect(bo.page.locator("#events")).to_contain_text(f"moved from {fridays[1].day} Mar")
    line = deal(race, saturday, ann)
    cy.page.goto(f"{server.url}/races/{race}")
    expect(cy.page.locator(".board:not(.veiled)")).to_have_count(0)
    cy.button("Join late").click()
    cy.reach(0)
    run_to(cy, race, line, 6), run_to(bo, race, line, 2)
    ann.play_by_socket(ann.post(f"/races/{race}/games")["id"], ["resign"])

    # Bo leaves before the third, which is still at eight in London.
    race = coming(fridays[2])
    bo.page.goto(league)
    bo.button("Leave the league").click()
    bo.page.get_by_role("button", name="Leave", exact=True).click()
    expect(bo.button("Join the league")).to_be_visible()
    join(race, ann, cy)
    line = deal(race, fridays[2], ann, cy)
    run_to(ann, race, line, 4), run_to(cy, race, line, 2)

    server.visitor().get(f"/races/{race}")
    coming(fridays[3])
    rows = ann.page.locator("#league-table tbody tr")
    expect(rows.locator(".entrant")).to_have_text(["Ann", "Cy", "BoLeft"])
    points = [(5 + 50) + (4 + 50), 1 + (6 + 50) + 2, (3 + 25) + 2]
    expect(rows.locator("b")).to_have_text(list(map(str, points)))
    calendar = vobject.readOne(ann.page.request.get(f"{league}/events.ics").text())
    starts = sorted(event.dtstart.value for event in calendar.vevent_list)
    assert starts == [first, saturday, *fridays[2:]]
    assert server.run("verify").returncode == 0

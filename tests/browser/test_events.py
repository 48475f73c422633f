"""A scheduled event in real browsers, from its form to its rematch."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.seat import PHONE

RACE = re.compile(r"/races/\w{12}$")


def confirm(seat, name):
    seat.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def test_an_event_is_planned_in_the_hosts_zone_and_its_room_follows_each_change(
    shared_server, visit, assert_accessible
):
    host = visit(shared_server, timezone_id="Asia/Tokyo", expected=["400"])
    bob = visit(shared_server, timezone_id="Asia/Kolkata", expected=["DISCONNECTED"], **PHONE)
    league = host.post("/leagues", {"name": "The office"})["id"]
    start = (datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(days=5)).replace(hour=19, minute=0)

    host.page.goto(f"{shared_server.url}/races/new?league={league}")
    host.page.get_by_label("Title").fill("<i>Club</i> night")
    host.page.get_by_label("Start").fill("2020-01-01T19:00")
    host.page.get_by_label("Time limit").fill("15")
    host.page.get_by_label("I am playing").uncheck()
    host.button("Create the race").click()
    expect(host.page.get_by_role("alert")).to_contain_text("Choose a start in the future")
    assert_accessible(host.page)
    host.page.get_by_label("Start").fill(f"{start:%Y-%m-%dT%H:%M}")
    host.button("Create the race").dblclick()
    host.page.wait_for_url(RACE)
    (made,) = shared_server.visitor().get("/races", league=league)["races"]
    assert made["starts_at"].startswith(f"{start:%Y-%m-%d}T10:00:00")
    assert (made["title"], made["limit_ms"], made["players"]) == ("<i>Club</i> night", 900_000, 0)

    bob.page.goto(host.page.url)
    expect(bob.page.locator("#schedule")).to_contain_text(
        re.compile(r"India Standard Time.*15:30.*[45] days", re.DOTALL)
    )
    bob.button("Join the race").click()
    expect(bob.button("Leave the race")).to_be_visible()
    shared_server.player("Cy").post(f"/races/{made['race']}/join")
    host.button("Remove Cy").click()
    confirm(host, "Remove")
    host.button("Join the race").click()
    expect(host.page.get_by_text("You are in.")).to_be_visible()
    expect(host.page.locator("#entrants li")).to_have_count(2)
    assert_accessible(host.page)

    bob.page.context.set_offline(True)
    expect(bob.page.get_by_text("The connection is lost")).to_be_visible()
    host.button("Leave and hand over").click()
    confirm(host, "Leave")
    bob.page.context.set_offline(False)
    expect(bob.button("Cancel the race")).to_be_visible()
    expect(bob.page.get_by_text("The connection is lost")).to_be_hidden()

    host.button("Join the race").click()
    expect(host.page.get_by_text("You are in.")).to_be_visible()
    # The league's owner could not be removed.
    host.post(f"/leagues/{league}/leave")
    bob.page.get_by_role("button", name="Remove").click()
    confirm(bob, "Remove")
    expect(host.page.get_by_text("The host removed you")).to_be_visible()
    bob.button("Cancel the race").click()
    confirm(bob, "Cancel it")
    expect(host.page.get_by_text("The host cancelled")).to_be_visible()


def test_an_older_tab_tells_of_the_start_and_the_host_calls_time_and_a_rematch(
    shared_server, visit, assert_accessible
):
    host, older = visit(shared_server), visit(shared_server, expected=["409"])
    older.page.goto(f"{shared_server.url}/login")
    soon = (datetime.now(UTC) + timedelta(minutes=4)).isoformat()
    race = host.post("/races", {"title": "Lunch", "starts_at": soon, "host_plays": False})["race"]
    link = f"{shared_server.url}/races/{race}"
    joining = visit(shared_server, beside=older)
    joining.page.goto(link)
    joining.button("Join the race").click()
    notice = older.page.locator("#race-notice")
    expect(notice).to_contain_text(re.compile(r"Lunch.*Your race starts in [0-4]:\d\d"))
    joining.page.close()
    assert_accessible(older.page)

    # At the table of another game, behind the dialog that ends it.
    older.start()
    older.button("Resign").click()
    confirm(older, "Yes, resign")
    expect(older.page.locator("#ending")).to_be_visible()
    host.page.goto(link)
    host.button("Start it sooner").click()
    confirm(host, "Start the race")
    expect(notice).to_contain_text("Your clock is running")
    with older.page.expect_navigation():
        notice.get_by_role("link", name="Go to your game").click()
    older.reach(0)
    (row,) = shared_server.visitor().get(f"/races/{race}")["rows"]
    assert older.page.url.endswith(row["game"])
    expect(notice).to_have_count(0)

    older.page.goto(link)
    host.button("Call time").click()
    host.page.get_by_label("End them").select_option("In 10 minutes")
    confirm(host, "Call time")
    expect(older.page.locator("#time-called")).to_contain_text(re.compile(r"end in \d+:\d\d"))
    host.button("End it sooner").click()
    host.page.get_by_label("End them").select_option("Now")
    confirm(host, "Call time")
    host.button("Rematch").click()
    expect(host.page.get_by_text("You are hosting without playing")).to_be_visible()
    expect(older.button("Join the rematch")).to_be_visible()
    expect(host.page.get_by_text("Nobody has joined.")).to_be_visible()

    older.page.route("**/join", lambda route: route.fulfill(json={"message": "No."}, status=409))
    older.button("Join the rematch").click()
    expect(older.page.locator("#toast")).to_have_text("No.")

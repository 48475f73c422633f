"""A league's evening in real browsers: two events, the big screen, and the table that results."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.seat import PROJECTOR

# Prints a line that wins the race's deal.
BRING_FORWARD = """
from datetime import timedelta
from django.utils import timezone
from games.services.races import lifecycle
race = lifecycle.find({race!r})
lifecycle.schedule(race, timezone.now() + timedelta(seconds=4))
race.save()
print(race.winning_line)
"""

A_TICK = "new Promise((resolve) => setTimeout(resolve, 200))"


def run_to(seat, race, line, cards):
    """Send this many cards home, and resign."""
    homes = [n for n, move in enumerate(line, 1) if move.endswith("^")]
    game = seat.post(f"/races/{race}/games")["id"]
    seat.play_by_socket(game, [*line[: homes[cards - 1]], "resign"])


def test_a_league_night_runs_by_itself_on_the_big_screen_and_adds_up(server, visit):
    host = visit(server, permissions=["clipboard-read", "clipboard-write"])
    host.page.goto(f"{server.url}/leagues")
    host.page.get_by_label("Name", exact=True).fill("The club")
    host.button("Make the league").click()
    host.page.get_by_role("link", name="Schedule a race").click()
    host.page.get_by_label("Title").fill("Club night")
    start = datetime.now(UTC) + timedelta(days=2)
    host.page.get_by_label("Start").fill(f"{start:%Y-%m-%dT%H:%M}")
    host.page.get_by_label("I am playing").uncheck()
    host.button("Create the race").click()
    to_screen = host.page.get_by_role("link", name="Big screen").get_attribute("href")
    link, screen = host.page.url, visit(server, **PROJECTOR).page
    first = link.rpartition("/")[2]
    host.page.goto("about:blank")
    screen.goto(server.url + to_screen)
    expect(screen.get_by_text(link)).to_be_visible()
    expect(screen.locator("#screen-clock")).to_contain_text("until the start")
    screen.wait_for_function("() => document.querySelector('.code').naturalWidth > 0")

    ada, bob, cy = people = [visit(server) for _ in range(3)]
    for seat, name in zip(people, ("Ada", "Bob", "Cy"), strict=True):
        seat.page.goto(link)
        seat.button("Join the race").click()
        seat.page.get_by_text("Change name").click()
        seat.page.get_by_label("Your name").fill(name)
        seat.button("Save").click()
        expect(seat.page.get_by_text(f"You are now {name}")).to_be_visible()
        if seat is not cy:
            seat.page.goto("about:blank")
    expect(screen.locator("#entrants li")).to_have_text(["Ada", "Bob", "Cy"])

    line = server.shell(BRING_FORWARD.format(race=first)).split()
    expect(screen.locator(".lane")).to_have_count(3)
    cy.reach(0)
    expect(cy.page.locator(".occasion a")).to_have_text("Club night")
    host.post(f"/races/{first}/end", {"seconds": 600})
    expect(cy.page.locator("#time-left")).to_have_text(re.compile(r"^\d+:\d\d left"))
    expect(screen.locator("#screen-clock")).to_have_text(re.compile(r"^\d+:\d\dleft"))

    # Cy stops first, and goes on seeing what the others do after that.
    run_to(cy, first, line, 1)
    run_to(ada, first, line, 6)
    expect(cy.page.locator(".glance")).to_have_text("5 behind Ada")
    cy.page.goto("about:blank")
    second = host.post(f"/races/{first}/rematch")["race"]
    # The screen has heard of the rematch by the time that it shows this later call.
    host.post(f"/races/{first}/end", {"seconds": 300})
    expect(screen.locator("#clock")).to_have_text(re.compile("^[345]:"))
    for seconds in (0, 60):
        screen.clock.set_fixed_time(seconds)
        screen.evaluate(A_TICK)
    assert first in screen.url
    expect(screen.locator(".lane bdi")).to_have_text(["Ada", "Cy", "Bob"])
    expect(screen.locator("[data-card]")).to_have_count(0)
    run_to(bob, first, line, 3)
    expect(screen.locator("#podium li")).to_have_text(
        [
            re.compile(r"Ada1st6 home in \d+:\d\d3 cards ahead"),
            re.compile("Bob2nd3 home.*3 cards behind"),
            re.compile("Cy3rd1 home.*5 cards behind"),
        ]
    )
    expect(screen.locator("#summary")).to_contain_text("A rematch is next")
    screen.clock.set_fixed_time(70)
    screen.wait_for_url(f"**/races/{second}/screen")

    for seat in people:
        seat.post(f"/races/{second}/join")
    line = server.shell(BRING_FORWARD.format(race=second)).split()
    expect(screen.locator(".lane")).to_have_count(3)
    for seat, cards in ((ada, 2), (bob, 4), (cy, 8)):
        run_to(seat, second, line, cards)
    expect(screen.locator("#podium bdi")).to_have_text(["Cy", "Bob", "Ada"])

    host.page.goto(link)
    host.button("Copy results").click()
    expect(host.page.locator("#toast")).to_have_text("Copied.")
    copied = re.sub(r"\d+:\d\d\n", "…\n", host.page.evaluate("navigator.clipboard.readText()"))
    assert copied.splitlines() == [
        "Club night: results",
        "🥇 Ada: 6 home in …",
        "🥈 Bob: 3 home in …",
        "🥉 Cy: 1 home in …",
        link,
    ]

    # Cards home, plus 50 for beating both rivals or 25 for beating one.
    host.page.get_by_role("link", name="The club").first.click()
    rows = host.page.locator("#league-table tbody tr")
    expect(rows.locator("bdi")).to_have_text(["Cy", "Ada", "Bob"])
    points = [1 + (8 + 50), (6 + 50) + 2, (3 + 25) + (4 + 25)]
    expect(rows.locator("b")).to_have_text(list(map(str, points)))

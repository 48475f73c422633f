"""A friends' race in real browsers, from the invitation to the rematch."""

import re

from playwright.sync_api import expect

from tests.browser.seat import PHONE

TABLE = re.compile(r"/games/\w+$")

ASK_FOR_CARDS = """async (race) => {
    const script = document.querySelector("script[src$='header.js']").src;
    const api = await import(new URL("../net/api.js", script));
    const refusal = (way) => api.post(`/races/${race}/${way}`).catch((error) => error.code);
    const listed = api.get(`/games?race=${race}`).then(({ games }) => games.length);
    return Promise.all([refusal("games"), refusal("peek"), listed]);
}"""

NOTE_COUNTDOWN = """() => new MutationObserver(() => {
    window.counted ||= /[1-5]/.test(document.querySelector("[role=timer]")?.textContent);
}).observe(document.body, { childList: true, subtree: true })"""


def rename(seat, name):
    seat.page.get_by_text("Change name").click()
    seat.page.get_by_label("Your name").fill(name)
    seat.button("Save").click()
    expect(seat.page.get_by_text(f"You are now {name}")).to_be_visible()


def resign(seat):
    seat.button("Resign").click()
    seat.page.get_by_role("dialog").get_by_role("button", name="Resign").click()


def listen(seat):
    """All that the page's sockets are sent, from now on."""
    heard = []
    seat.page.on("websocket", lambda socket: socket.on("framereceived", lambda m: heard.append(m)))
    return heard


def test_three_friends_and_a_spectator_go_from_invitation_to_rematch(
    server, visit, assert_accessible
):
    host, bob, cy = visit(server), visit(server, expected=["409"]), visit(server, **PHONE)
    spectator, heard = visit(server), listen(bob)

    host.page.goto(server.url)
    host.button("Create a race").click()
    link = host.page.get_by_label("Send this link").input_value()
    race = link.rpartition("/")[2]
    stored = f"from games.models import Race; print(Race.objects.get(id={race!r}).winning_line)"
    line = server.shell(stored).split()
    rename(host, "Ada")
    for seat, name in ((bob, "Bob"), (cy, "<i>Cy</i>")):
        seat.page.goto(link)
        seat.button("Join the race").click()
        rename(seat, name)
    spectator.page.goto(link)
    for seat in (host, spectator):
        expect(seat.page.locator("#entrants li")).to_have_text(["Ada", "Bob", "<i>Cy</i>"])
    expect(bob.button("Start the race")).to_have_count(0)
    assert_accessible(host.page)
    assert server.visitor().get("/games", race=race)["games"] == []

    spectator.page.evaluate(NOTE_COUNTDOWN)
    with host.page.expect_response("**/start") as started:
        host.button("Start the race").click()
    deals_at = started.value.json()["starts_at"]
    refusals = bob.page.evaluate(ASK_FOR_CARDS, race)
    host.page.goto("about:blank")
    spectator.page.wait_for_function("() => window.counted")
    assert refusals == ["conflict", "conflict", 0]

    for seat in (bob, cy):
        seat.page.wait_for_url(TABLE)
        seat.reach(0)
    games = server.visitor().get("/games", race=race)["games"]
    dealt_at = server.visitor().get(f"/races/{race}")["starts_at"]
    assert [game["started_at"] for game in games] == [dealt_at] * 3
    assert dealt_at >= deals_at
    first_cards = next(index for index, message in enumerate(heard) if '"board"' in message)
    # They come in one breath with the viewer's row and the standings of the open race.
    assert any('"state":"open"' in message for message in heard[: first_cards + 3])
    assert bob.piles() == cy.piles()

    # The spectator gives up late entry, and so sees every board. The host's game runs without them.
    expect(spectator.button("Join late")).to_be_visible()
    spectator.button("Show me the cards").click()
    spectator.button("Give it up and look").click()
    expect(spectator.page.locator(".tile .board:not(.veiled)[data-seq]")).to_have_count(3)
    moves = line[: next(n for n, move in enumerate(line, 1) if move.endswith("^"))]
    bob.play(moves, bob.type)
    bobs = spectator.page.locator(".tile", has_text="Bob").locator(".board")
    expect(bobs).to_have_attribute("data-seq", str(len(moves)))
    expect(cy.page.locator(".glance")).to_have_text("1 behind Bob")

    resign(bob)
    resign(cy)
    expect(bob.page.locator(".result")).to_contain_text("1st of 3 so far")
    cy.page.goto(link)
    expect(cy.page.locator(".result")).to_contain_text("2nd of 3 so far")
    host.page.goto(link)
    host.page.get_by_role("link", name="Resume your game").click()
    expect(host.page.locator(".lane")).to_have_count(3)

    bob.button("Rematch").click()
    expect(bob.button("Start the race")).to_be_visible()
    rematch = bob.page.url
    assert rematch != link
    expect(cy.button("Join the rematch")).to_be_visible()
    expect(bob.page.locator("#entrants li")).to_have_text(["Bob"])
    cy.button("Join the rematch").click()
    cy.page.wait_for_url(rematch)
    expect(spectator.page.get_by_role("link", name="Go to the rematch")).to_be_visible()
    expect(host.button("Join the rematch")).to_be_visible()
    assert TABLE.search(host.page.url)
    resign(host)
    expect(spectator.page.locator("#entry")).to_contain_text("Closed")
    host.button("Join the rematch").click()
    expect(bob.page.locator("#entrants li")).to_have_text(["Bob", "<i>Cy</i>", "Ada"])
    bob.button("Add the bot").click()
    expect(cy.page.locator("#entrants li").last).to_contain_text("House bot")

    cy.page.goto(link)
    expect(cy.page.locator(".rematch")).to_contain_text("You are in.")
    expect(cy.page.locator(".result")).to_contain_text("2nd of 3")
    cy.post(f"/races/{rematch.rpartition('/')[2]}/leave")
    expect(cy.button("Join the rematch")).to_be_visible()
    bob.button("Start the race").click()
    expect(cy.page.get_by_role("link", name="Go to the rematch")).to_be_visible()
    expect(cy.button("Join the rematch")).to_have_count(0)


def test_a_name_being_typed_outlasts_a_change_in_the_race(server, visit):
    seat = visit(server)
    seat.post("/session")
    race = server.player().post("/races")["race"]
    seat.page.goto(f"{server.url}/races/{race}")
    seat.page.get_by_text("Change name").click()
    field = seat.page.get_by_label("Your name")
    field.fill("Ad")
    seat.button("Join the race").dispatch_event("click")
    expect(seat.page.get_by_text("You are in.")).to_be_visible()
    expect(field).to_be_focused()
    expect(field).to_have_value("Ad")

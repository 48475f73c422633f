"""Signing up on a slow link, and being shut out while at the table."""

from playwright.sync_api import expect

from tests.pages.browsing import PASSWORD


def test_a_second_tap_sends_nothing_and_a_banned_table_says_so(shared_server, visit):
    seat = visit(shared_server)
    page = seat.page
    page.goto(f"{shared_server.url}/signup")
    for field, text in (("#name", "Tapper"), ("#password", PASSWORD), ("#again", PASSWORD)):
        page.fill(field, text)
    with page.expect_navigation():
        sent = page.evaluate(
            """() => {
              const sent = [];
              addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
              for (const _ of "12") document.querySelector("main form button").click();
              return sent;
            }"""
        )
    assert sent == [True, False]

    page.get_by_role("button", name="Start", exact=True).click()
    seat.reach(0)
    seat.click("s")
    seat.reach(1)
    shared_server.shell(
        "from games.models import Player; from games.services.players import organiser;"
        "organiser.set_banned(Player.objects.get(name='Tapper'), banned=True)"
    )
    expect(page.get_by_role("alert")).to_contain_text("has been banned")

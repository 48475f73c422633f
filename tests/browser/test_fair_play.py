"""What a player sees of the referee, and of a deck that is kept back."""

from playwright.sync_api import expect

from tests.support.waiting import until
from tests.winning import LINE


def test_a_player_is_told_at_the_table_and_at_home_whom_to_ask(serve, visit, assert_accessible):
    seat = visit(serve(RANKFILE_FAIR_PLAY="on", RANKFILE_CONTACT="ada@club.test"))
    seat.start("/races/today/games", moves=LINE[:-1])
    seat.play(LINE[-1:], seat.type, len(LINE) - 1)
    expect(seat.ending()).to_contain_text("could not count this game")
    expect(seat.ending().get_by_role("link", name="ada@club.test")).to_be_visible()
    assert_accessible(seat.page)
    seat.page.goto(seat.url)
    expect(seat.page.locator("#entry")).to_contain_text("Your streak is safe")


def test_the_study_panel_offers_the_line_and_the_record_once_the_race_closes(server, visit):
    seat, rival = visit(server), server.player("Rival")
    race = seat.post("/races")["race"]
    rival.post(f"/races/{race}/join")
    seat.post(f"/races/{race}/start")
    theirs = until(lambda: rival.get(f"/races/{race}")["you"]["game"], pause=0.25)
    seat.start(f"/races/{race}/games", moves=["resign"])

    expect(seat.page.locator("#review-headline")).to_have_text("It could still be won")
    expect(seat.page.get_by_text("come when the race closes")).to_be_visible()
    kept = [seat.page.locator(id) for id in ("#review-line", "#fork", "#afterwards [download]")]
    for control in kept:
        expect(control).to_be_hidden()
    rival.play(theirs, ["resign"])
    for control in kept:
        expect(control).to_be_visible()
    expect(seat.page.get_by_text("come when the race closes")).to_be_hidden()

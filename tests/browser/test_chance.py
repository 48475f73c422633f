"""The win chance and the commentary, for watchers and in replays."""

import re

from playwright.sync_api import expect

from tests.browser.test_replay import imported, loaded
from tests.support.waiting import until
from tests.winning import LINE


def peeker(server, name):
    player = server.player(name)
    player.post("/races/today/peek")
    return player


def chances(client, game):
    return client.get(f"/games/{game}/chances", luck="true")["chances"]


def expect_bar(place, percent):
    bar = place.get_by_role("meter", name="Win chance")
    expect(bar).to_have_attribute("aria-valuenow", str(percent))


def test_a_watcher_sees_the_bar_move_and_the_lead_change(server, visit):
    ann, mo, idler = server.player("Ann"), server.player("Mo"), peeker(server, "Idler")
    practice = idler.post("/games", {"deal": "2"})["id"]
    anns, mos = (racer.post("/races/today/games")["id"] for racer in (ann, mo))
    ann.play(anns, LINE[:2])
    idler.play(practice, ["s"])
    seat = visit(server).peek()
    room = visit(server, beside=seat).page
    room.goto(f"{seat.url}/watch")
    featured = room.get_by_label("Featured game")
    expect(featured).to_contain_text("Racing")
    expect_bar(room.locator(f'#tiles [href$="{practice}"]'), chances(idler, practice)[1]["percent"])

    heard = set()
    seat.page.on("websocket", lambda it: it.on("framereceived", lambda _: heard.add(it.url)))
    seat.open(anns, 2)
    expect_bar(seat.page, before := chances(idler, anns)[2]["percent"])
    # The page must have heard who leads before that can change.
    until(lambda: seat.page.wait_for_timeout(20) or any("/top/" in url for url in heard))
    mo.play(mos, LINE[:7])
    expect(seat.page.locator("#commentary")).to_have_text("Mo takes the lead")
    expect(featured).to_contain_text("Mo takes the lead")
    room.close()

    ann.play(anns, ["s"] * 30)
    after = chances(idler, anns)[-1]["percent"]
    assert after < before
    expect_bar(seat.page, after)
    expect(seat.page.locator("#commentary")).to_contain_text(re.compile("is buried|fell from"))

    expect(seat.button("Live")).to_be_visible()
    ann.play(anns, ["resign"])
    expect(seat.button("Live")).to_be_hidden()


def test_replays_tell_what_a_move_did_from_what_a_card_did(shared_server, visit):
    ada, seat = peeker(shared_server, "Ada"), visit(shared_server).peek()
    page, game = seat.page, imported(ada, LINE)
    found = chances(ada, game)
    turn = max(found, key=lambda each: abs(each["luck"]))
    seq, percent, luck = turn["seq"], turn["percent"], turn["luck"]
    parts = [("Play", percent - found[seq - 1]["percent"] - luck), ("Luck", luck)]
    words = [f"{cause} {by:+d}".replace("-", "−") for cause, by in parts if by]

    loaded(seat, game, seq)
    expect_bar(page, percent)
    expect(page.locator("#chance .swing")).to_have_text(words)
    riser = f"M{seq} {110 - percent + luck}.0V{110 - percent}.0"
    assert riser in page.locator("#chart .luck").get_attribute("d")

    page.goto(f"{seat.url}/compare/{game}/{imported(ada, ['s'])}#{seq}-2")
    expect_bar(page.locator(".side").first, percent)
    expect(page.locator(".side").first.locator(".swing")).to_have_text(words)
    expect(page.locator("#chart .luck")).to_have_count(2)

    racer = shared_server.player("Racer")
    racer.play(raced := racer.post("/races/today/games")["id"], [*LINE[:9], "resign"])
    page.goto(f"{seat.url}/races/today/replay")
    seat.button("Last position").click()
    expect_bar(page.locator(".tile", has_text="Racer"), chances(ada, raced)[-1]["percent"])
    expect(page.locator("#chart-title")).to_contain_text("Win chance")


_REMARKS = """async (frames) => {
    const root = document.querySelector("script[src$='table/main.js']").src;
    const { remarks } = await import(new URL("../chance/remarks.js", root));
    return frames.slice(1).flatMap((frame, at) =>
        remarks("Ann", frames[at], frame).map(({ line }) => [frame.seq, line]));
}"""


def test_remarks_are_true_of_the_boards_that_they_are_made_on(shared_server, visit):
    ada, seat = peeker(shared_server, "Ada"), visit(shared_server).peek()
    loaded(seat, won := imported(ada, LINE), 0)
    frames = seat.frames(won)
    said = {line: seq for seq, line in seat.page.evaluate(_REMARKS, frames)}
    hidden = [frame["progress"]["hidden"] for frame in frames]
    assert said["Ann has turned up the last hidden card"] == hidden.index(0)
    assert said["Ann has won"] == len(LINE)

    frames = seat.frames(imported(ada, ["s"] * 40))[:-1]
    buried = seat.page.evaluate(_REMARKS, frames)
    assert buried
    for seq, line in buried:
        card = frames[seq]["board"]["waste"][-10]
        assert line == f"The A{'♣♦♥♠'['CDHS'.index(card[1])]} is buried under nine cards"
        assert card[0] == "A"

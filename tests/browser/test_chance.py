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
    expect(page.locator(".tile", has_text="Racer")).to_contain_text("Resigned")
    expect(page.locator(".tile", has_text="Racer")).not_to_contain_text("%")
    seat.button("First position").click()
    expect_bar(page.locator(".tile", has_text="Racer"), chances(ada, raced)[0]["percent"])
    expect(page.locator("#chart-title")).to_contain_text("Win chance")


def test_remarks_take_turns_and_a_second_entrant_makes_no_new_leader(server, visit):
    ann = server.player("Ann")
    ann.play(game := ann.post("/races/today/games")["id"], LINE[:2])
    seat, heard = visit(server).peek(), set()
    seat.page.on("websocket", lambda it: it.on("framereceived", lambda _: heard.add(it.url)))
    seat.open(game, 2)
    until(lambda: seat.page.wait_for_timeout(20) or any("/top/" in url for url in heard))
    seat.page.evaluate("""() => {
        const line = document.querySelector("#commentary");
        window.said = [];
        new MutationObserver(() => said.push(line.textContent)).observe(line, { childList: true });
    }""")
    server.player("Mo").post("/races/today/games")
    expect(seat.page.locator("#companion")).to_contain_text("Mo")
    words = ["Ann has emptied a column", "Ann has turned up the last hidden card"]
    ann.play(game, LINE[2:150])
    until(lambda: set(words) <= set(seat.page.evaluate("said")))
    assert "takes the lead" not in str(seat.page.evaluate("said"))

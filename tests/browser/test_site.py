"""The rest of the site in a browser: practice, watching, importing, accounts and the admin."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.pages.browsing import PASSWORD

RECORD = '[Deal "1"]\n\ns {1.204} we {2.950}\ns resign\n'


@pytest.fixture(scope="module")
def server(shared_server):
    shared_server.shell(
        f"from games.models import Player; Player.objects.create_superuser('Boss', {PASSWORD!r})"
    )
    return shared_server


def game_on(seat, server):
    seat.page.wait_for_url("**/games/*")
    return server.visitor().get(f"/games/{seat.page.url.rpartition('/')[2].partition('#')[0]}")


def log_in(seat, name, path="/login"):
    seat.page.goto(seat.url + path)
    seat.page.get_by_label("Name").fill(name)
    seat.page.get_by_label("Password").fill(PASSWORD)
    seat.button("Log in").click()


def test_the_featured_game_gives_way_when_it_ends_and_the_bot_is_on_call(
    serve, visit, assert_accessible
):
    server = serve()
    seat = visit(server)
    featured = seat.page.get_by_label("Featured game")
    ada, bob = server.player("Ada"), server.player("Bob")
    first = ada.post("/games", {"deal": "2"})["id"]
    seat.page.goto(f"{server.url}/watch")
    ada.play(first, ["s"])
    expect(featured.locator(".board")).to_have_attribute("data-seq", "1")
    expect(featured).to_contain_text("1 watching")
    second = bob.post("/games", {"deal": "3"})["id"]
    bob.play(second, ["s", "s"])
    small = seat.page.locator(f'#tiles [href="/games/{second}"] .board')
    expect(small).to_have_attribute("data-seq", "2")
    assert_accessible(seat.page)

    ada.play(first, ["resign"])
    expect(featured).to_contain_text("Resigned")
    expect(featured).to_contain_text("Bob")
    seat.button("Watch the bot").click()
    expect(featured).to_contain_text("House bot")
    expect(featured.locator(".board")).not_to_have_attribute("data-seq", "0")
    seat.button("Next game").click()
    expect(featured).to_contain_text("Bob")


def test_practice_starts_on_a_numbered_or_graded_deal_and_can_be_resumed(
    server, visit, assert_accessible
):
    seat = visit(server)
    seat.page.goto(f"{server.url}/practice")
    seat.page.get_by_label("Deal number").fill("#007")
    seat.button("Open").click()
    seat.button("Play").click()
    game = game_on(seat, server)
    assert (game["deal"], game["ranked"]) == ("7", False)
    seat.reach(0)
    seat.play(["s"], seat.type)

    seat.page.goto(f"{server.url}/practice")
    assert_accessible(seat.page)
    seat.page.get_by_role("link", name="Practice, deal 7").click()
    seat.reach(1)
    seat.page.go_back()
    with seat.page.expect_request("**/api/v1/games") as asked:
        seat.page.get_by_role("button", name="Easy").click()
    assert asked.value.post_data_json == {"grade": "easy"}
    assert len(game_on(seat, server)["deal"]) == 20


def test_a_refused_paste_is_kept_with_its_faulty_line_selected(server, visit, assert_accessible):
    seat = visit(server, expected=["400"])
    seat.page.goto(f"{server.url}/import")
    paste = seat.page.get_by_label("Or paste a record")
    paste.fill(RECORD.replace("s resign", "s oops"))
    seat.button("Import").click()
    expect(seat.page.get_by_role("alert")).to_contain_text("Line 4")
    assert paste.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)") == "s oops"
    assert_accessible(seat.page)
    seat.page.keyboard.type("s resign")
    seat.button("Import").click()
    game = game_on(seat, server)
    assert (game["imported"], game["frame"]["seq"]) == (True, 4)


def test_a_file_is_imported_as_notepad_saves_it_and_a_huge_one_is_refused(server, visit):
    seat = visit(server, expected=["413"])
    seat.page.goto(f"{server.url}/import")

    def send(content):
        chosen = {"name": "game.rfg", "mimeType": "text/plain", "buffer": content}
        seat.page.get_by_label("Choose a file").set_input_files(chosen)
        seat.button("Import").click()

    send(b"s " * 1_000_000)
    expect(seat.page.get_by_role("alert")).to_contain_text("game.rfg: A record is at most 256 KiB")
    send(RECORD.replace("\n", "\r\n").encode("utf-16"))
    assert game_on(seat, server)["frame"]["seq"] == 4


def test_a_file_that_is_corrected_on_disk_is_asked_for_again(server, visit, tmp_path):
    seat, path = visit(server, expected=["400"]), tmp_path / "game.rfg"
    seat.page.goto(f"{server.url}/import")
    path.write_text(RECORD.replace("s resign", "s oops"))
    seat.page.get_by_label("Choose a file").set_input_files(path)
    seat.button("Import").click()
    expect(seat.page.get_by_role("alert")).to_contain_text("game.rfg: Line 4")

    path.write_text(RECORD)
    os.utime(path, (0, path.stat().st_mtime + 5))
    seat.button("Import").click()
    expect(seat.page.get_by_role("alert")).to_contain_text("has changed or moved")
    seat.page.get_by_label("Choose a file").set_input_files(path)
    seat.button("Import").click()
    assert game_on(seat, server)["frame"]["seq"] == 4


def test_a_guest_signs_up_and_carries_on_the_race_on_a_phone(server, visit):
    desk, phone = visit(server), visit(server, **PHONE)
    game = desk.start("/races/today/games", ["s"])
    desk.page.goto(f"{server.url}/account")
    desk.page.get_by_role("link", name="Sign up").click()
    desk.page.get_by_label("Name").fill("Żaneta")
    for label in ("Password", "Type it again"):
        desk.page.get_by_label(label).fill(PASSWORD)
    desk.button("Sign up").click()
    expect(desk.page.get_by_role("link", name="Resume your game")).to_be_visible()
    log_in(phone, "żaneta")
    phone.reach(1)
    phone.play(["s"], phone.tap, 1)
    assert game_on(phone, server)["id"] == game


def test_every_other_page_is_accessible_and_fits_a_phone(server, visit, assert_accessible):
    seat = visit(server, expected=["400"], **PHONE)
    me = seat.post("/session")["id"]
    seat.post("/games", {"deal": "1"})
    race = seat.post("/races")["race"]

    def check(*paths):
        for path in paths:
            seat.page.goto(server.url + path)
            assert_accessible(seat.page)
            assert seat.page.evaluate("document.documentElement.scrollWidth") <= 390, path

    check("/", "/races/today", "/races", f"/races/{race}", "/deals/1", "/practice?deal=x")
    check("/games", f"/players/{me}", "/signup", "/login", "/account")
    log_in(seat, "Boss")
    check("/account")


def test_the_admin_works_under_the_content_security_policy(server, visit, assert_accessible):
    cheat = server.player("Cheat")
    game = cheat.post("/races/today/games")["id"]
    seat = visit(server)
    log_in(seat, "Boss", "/admin/")
    assert_accessible(seat.page)
    seat.page.goto(f"{server.url}/admin/games/game/?q=cheat")
    seat.page.locator("#action-toggle").check()
    expect(seat.page.get_by_text("1 of 1 selected")).to_be_visible()
    seat.page.get_by_label("Action:").select_option("void")
    seat.button("Go").click()
    expect(seat.page.get_by_text("Voided 1 result")).to_be_visible()
    assert cheat.get("/races/today")["you"] is None
    assert_accessible(seat.page)
    for path in (f"game/{game}/change", f"player/{cheat.id}/change", "invitation/add"):
        seat.page.goto(f"{server.url}/admin/games/{path}/")
        assert_accessible(seat.page)


def test_a_request_to_another_host_is_an_error_in_the_console(server, visit):
    page = visit(server, expected=["Content Security Policy"]).page
    page.goto(f"{server.url}/how-to-play")
    # The same server, under another name.
    elsewhere = f"http://localhost:{server.port}/healthz"
    with page.expect_console_message(lambda message: elsewhere in message.text) as heard:
        page.evaluate("(url) => { new Image().src = url }", elsewhere)
    assert heard.value.type == "error"

"""A keyboard user keeps their place while a page renews itself."""

from playwright.sync_api import expect

from tests.winning import LINE

HOME = [seq for seq, move in enumerate(LINE, 1) if move.endswith("^")]


def racer(server, name, moves):
    player = server.player(name)
    game = player.post("/races/today/games")["id"]
    player.play(game, LINE[:moves])
    return player, game


def test_a_watch_link_keeps_the_focus_as_its_player_scores_overtakes_and_ends(server, visit):
    racer(server, "Grace", HOME[1])
    ada, game = racer(server, "Ada", 0)
    page = visit(server).page
    page.goto(f"{server.url}/races/today")
    row = page.locator("#standings tr", has_text="Ada")
    link = row.locator(f'a[href="/games/{game}"]')
    link.focus()

    ada.play(game, LINE[: HOME[0]])
    expect(row.locator("td").nth(2)).to_have_text("1")
    expect(link).to_be_focused()
    ada.play(game, LINE[HOME[0] : HOME[2]])
    expect(page.locator("#standings tbody tr").first).to_contain_text("Ada")
    expect(link).to_be_focused()
    ada.play(game, ["resign"])
    expect(link).to_have_accessible_name("Replay Ada’s game")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/games/{game}")


def test_a_renewed_part_of_a_races_page_keeps_the_focus_on_the_same_control(server, visit):
    seat = visit(server)
    seat.post("/session")
    seat.page.goto(f"{server.url}/races/today")
    rename = seat.page.locator("#entry summary", has_text="Change name")
    rename.focus()
    seat.post("/races/today/games")
    expect(seat.page.get_by_role("link", name="Resume your game")).to_be_visible()
    expect(rename).to_be_focused()


def test_the_focus_stays_in_a_veils_notice_when_its_control_goes(server, visit):
    _, game = racer(server, "Ada", 1)
    seat = visit(server)
    seat.post("/session")
    seat.page.goto(f"{server.url}/games/{game}")
    seat.button("Show me the cards").focus()
    seat.post("/races/today/games")
    expect(seat.page.get_by_role("link", name="Resume your game")).to_be_focused()

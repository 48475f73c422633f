"""The table fits every screen, is accessible in both themes, and is light to load."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import LONGEST_RUN, STUCK_DECK, STUCK_MOVES, fullest_table
from tests.browser.seat import PHONE
from tests.winning import FINISH_AT, LINE

# For each card: its rank's height in pixels, and whether all of that is uncovered and in sight.
RANKS = """(cards) => cards.map((card) => {
    const [, left, top, scale] = card.style.backgroundImage
        .match(/<g transform=\\\\"translate\\((\\d+) (\\d+)\\) scale\\(([\\d.]+)/).map(Number);
    const box = card.getBoundingClientRect();
    const unit = box.width / 100;
    const height = 30 * scale * unit;
    const [x, y] = [box.x + (left + 10 * scale) * unit, box.y + top * unit];
    const clear = [y + 1, y + height - 1].every((at) => document.elementFromPoint(x, at) === card);
    return { height, clear };
})"""

# In greyscale, the strip of a card that a column leaves showing, and the middle of its suit.
BRIGHTNESS = """async (card) => {
    const image = new Image(100, 140);
    image.src = JSON.parse(card.style.backgroundImage.slice(4, -1));
    await image.decode();
    const pen = new OffscreenCanvas(100, 140).getContext("2d");
    pen.fillStyle = getComputedStyle(card).backgroundColor;
    pen.fillRect(0, 0, 100, 140);
    pen.filter = "grayscale(1)";
    pen.drawImage(image, 0, 0, 100, 140);
    const greys = pen.getImageData(0, 0, 100, 30).data.filter((_, i) => i % 4 === 0).sort();
    return { ink: greys[50], ground: greys[2500],
        suit: pen.getImageData(83, 17, 1, 1).data[0] };
}"""


def assert_readable(cards, count):
    ranks = cards.evaluate_all(RANKS)
    assert len(ranks) == count
    assert all(rank["clear"] and rank["height"] >= 11 for rank in ranks), ranks


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


@pytest.mark.parametrize("size", [(390, 664), (844, 390), (768, 1024), (1440, 900)], ids=str)
def test_the_fullest_table_is_readable_and_reachable(shared_server, visit, size):
    seat = visit(shared_server, viewport={"width": size[0], "height": size[1]}, has_touch=True)
    deck, moves = fullest_table()
    seat.start(deck=deck, moves=moves)
    # A race's strip takes some of the table's room, and the cards must fit then too.
    seat.page.evaluate("document.querySelector('#game').classList.add('in-race')")
    seat.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert (seat.piles()[0], len(seat.piles()[11])) == (LONGEST_RUN, 64)
    assert_readable(seat.board.locator("[data-pile=a] [data-card]"), 13)
    assert_readable(seat.board.locator("[data-card]:last-child"), 10)
    assert not scrolls_sideways(seat.page)

    for pile, depth in [*(("a", depth) for depth in range(1, 14)), ("w", 1)]:
        seat.page.touchscreen.tap(*seat.point(pile, depth))
        expect(seat.board.locator(f"[data-pile={pile}] .selected")).to_have_count(depth)
        seat.page.keyboard.press("Escape")
    seat.type("y")
    message = seat.page.locator("#toast")
    expect(message).to_be_in_viewport(ratio=1)
    lowest = "cards => Math.max(...cards.map((card) => card.getBoundingClientRect().bottom))"
    assert message.bounding_box()["y"] >= seat.board.locator(".card").evaluate_all(lowest)
    for name in ("Undo", "Resign", "Waste"):
        expect(seat.button(name)).to_be_in_viewport(ratio=1)
    seat.button("Waste").tap()
    assert_readable(seat.page.get_by_role("dialog").locator(".card"), 64)


def test_red_and_black_differ_in_greyscale(shared_server, visit):
    seat = visit(shared_server)
    seat.practise()
    red, black = (
        seat.board.locator(f"[data-card={card}]").evaluate(BRIGHTNESS) for card in ("TD", "TC")
    )
    assert red["ink"] - black["ink"] > 40
    assert red["suit"] - black["suit"] > 200
    assert black["ground"] == red["ground"]


def test_a_phone_table_takes_the_players_hand_and_look_and_shows_letters_to_a_keyboard(
    shared_server, visit
):
    seat = visit(shared_server, **PHONE)
    seat.practise(LINE[:4])
    letter = seat.board.locator("[data-pile=a] .pile-label")
    expect(letter).to_be_hidden()
    assert seat.button("Resign").bounding_box()["x"] - seat.button("Undo").bounding_box()["x"] > 250

    def look():
        parts = seat.page.locator(".stage, [data-pile=s] .card:last-child")
        return parts.evaluate_all("all => all.map((part) => getComputedStyle(part).background)")

    before = look()
    for option in ("Left-handed", "Wine felt", "Red backs"):
        seat.prefer(option)
    expect(letter).to_be_visible()
    seat.page.reload()
    seat.reach(4)
    assert not set(before) & set(look())
    assert seat.point("s")[0] < seat.point("w")[0] < 130
    assert seat.point("a")[0] < seat.point("j")[0]
    seat.play(["s"], seat.tap, 4)


def test_the_chosen_theme_is_remembered(shared_server, visit):
    seat = visit(shared_server, color_scheme="light")
    seat.page.goto(f"{seat.url}/how-to-play")
    seat.button("Dark theme").click()
    seat.page.reload()
    expect(seat.page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_game_page_is_light_and_allows_no_inline_script(shared_server, visit):
    player = visit(shared_server)
    game = player.start("/races/today/games", LINE[:FINISH_AT])
    seat = visit(shared_server, storage_state=player.page.context.storage_state())
    finished = []
    seat.page.on("requestfinished", lambda request: finished.append(request))
    policy = seat.page.goto(f"{seat.url}/games/{game}").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy

    # Everything counts: the table, the race beside it, and the replay with all its frames.
    seat.button("Finish").click()
    seat.button("Close").click()
    expect(seat.button("Play")).to_be_enabled()
    sizes = [request.sizes() for request in finished if request.url.startswith("http")]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 30_000 < total < 150_000


def test_a_name_with_markup_stays_text(shared_server, visit):
    name = "<img src=x>&amp;"
    game = shared_server.player(name).post("/games")["id"]
    seat = visit(shared_server)
    seat.open(game, 0)
    expect(seat.page.get_by_role("heading", level=1)).to_have_text(name)
    assert seat.page.title().startswith(name)


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_the_game_page_is_accessible_in_each_state(shared_server, visit, assert_accessible, screen):
    seat = visit(shared_server, **screen)
    review = {"winnable_until": 60, "winning_line": ["s"], "lost_from": 61}
    seat.page.route("**/review", lambda route: route.fulfill(json=review))
    seat.start(deck=STUCK_DECK, moves=STUCK_MOVES)
    assert_accessible(seat.page)
    for key in "vo?r":
        seat.page.keyboard.press("Escape")
        seat.page.keyboard.press(key)
        expect(seat.page.get_by_role("dialog")).to_be_visible()
        assert_accessible(seat.page)
    seat.button("Yes, resign").click()
    expect(seat.ending()).to_be_visible()
    assert_accessible(seat.page)
    seat.button("Close").click()
    expect(seat.page.get_by_text("Move 61 lost the game")).to_be_visible()
    assert_accessible(seat.page)
    assert not scrolls_sideways(seat.page)


def test_the_other_table_pages_are_accessible(shared_server, visit, assert_accessible):
    game = shared_server.player().post("/races/today/games")["id"]
    seat = visit(shared_server, **PHONE, expected=["404"])

    def check(path, ready):
        seat.page.goto(seat.url + path)
        expect(seat.page.locator(ready).first).to_be_visible()
        assert_accessible(seat.page)
        assert not scrolls_sideways(seat.page)

    check("/how-to-play", ".figure .card")
    check("/learn", ".card.hinted")
    check("/games/nothing", ".error-page")
    check(f"/games/{game}", "#peek")
    seat.peek()
    check(f"/games/{game}", "#moves li")
    check(f"/compare/{game}/{game}", "[data-card]")

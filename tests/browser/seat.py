"""A person at a browser: they start games, move cards three ways, and read the board."""

import json
import time

from playwright.sync_api import expect

from games.engine.cards import RANKS
from games.engine.moves import COLUMNS, HOME, MOVES, STOCK, WASTE
from tests.support.client import Socket, session_cookie
from tests.support.waiting import PATIENCE, until
from tests.winning import DEAL

PILES = {**dict(enumerate(COLUMNS)), STOCK: "s", WASTE: "w", HOME: "^"}

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}

expect.set_options(timeout=PATIENCE * 1000)

# Near the top of a card, where the next one does not cover it, and where it rests, not flies.
_POINTS = """(wanted) => wanted.map(([id, depth]) => {
    const pile = document.querySelector(`#board [data-pile="${id}"]`);
    const card = [...pile.querySelectorAll("[data-card]")].at(-depth);
    const { x, y } = pile.getBoundingClientRect();
    const width = parseFloat(pile.style.getPropertyValue("--w"));
    return [x + (card?.offsetLeft ?? 0) + width / 2, y + (card?.offsetTop ?? 0) + width / 5];
})"""

# As text, since Playwright is slow to pass back a hundred values.
_PILES = """(board) => JSON.stringify(
    [...(board ?? document.querySelector("#board")).querySelectorAll("[data-pile]")].map((pile) =>
        [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)))"""


def piles_of(frame):
    """What `Seat.piles` should read while this frame is on show."""
    board = frame["board"]
    foundations = [
        [rank + suit for rank in RANKS[:height]]
        for suit, heights in board["foundations"].items()
        for height in heights
    ]
    return [*(column["up"] for column in board["columns"]), [], board["waste"], *foundations]


class Seat:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.board = page.locator("#board")

    def post(self, path, body=None):
        """Call the API as this browser's player, who becomes a guest if need be."""
        request = self.page.request
        if not session_cookie(self._cookies()):
            request.get(f"{self.url}/how-to-play")
            request.post(f"{self.url}/api/v1/session", headers=self._csrf())
        reply = request.post(f"{self.url}/api/v1{path}", data=body or {}, headers=self._csrf())
        assert reply.ok, reply.text()
        return reply.json() if reply.body() else None

    def _cookies(self):
        return {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}

    def _csrf(self):
        return {"X-CSRFToken": self._cookies()["csrftoken"]}

    def start(self, path="/games", moves=(), **body):
        """Start a game, make these moves off the table, and sit down to it. Gives its id."""
        game = self.post(path, body)["id"]
        if moves:
            self.play_by_socket(game, moves)
        self.open(game, len(moves))
        return game

    def play_by_socket(self, game, moves, first=0):
        cookie = {"Cookie": session_cookie(self._cookies())}
        with Socket(f"ws{self.url[4:]}/ws/v1/games/{game}", cookie, origin=self.url) as socket:
            for seq, action in enumerate(moves, first):
                reply = socket.command(seq, action)
                assert reply["type"] == "frame", reply

    def peek(self):
        self.post("/races/today/peek")
        return self

    def practise(self, moves=()):
        """An unranked game on the known deal, which is today's and so takes a peek."""
        return self.peek().start(deal=DEAL, moves=moves)

    def open(self, game, seq, fragment=""):
        self.page.goto(f"{self.url}/games/{game}{fragment}")
        self.reach(seq)

    def reach(self, seq):
        """Wait until this frame is on show."""
        self.page.locator(f'#board[data-seq="{seq}"]').wait_for(state="attached")

    def piles(self, board=None):
        """Waits for a board that has yet to be drawn."""
        return until(lambda: json.loads((board or self.page).evaluate(_PILES)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def resign(self):
        self.button("Resign").click()
        self.button("Yes, resign").click()

    def ending(self):
        return self.page.locator("#ending")

    def frames(self, game):
        return self.page.request.get(f"{self.url}/api/v1/games/{game}/frames").json()["frames"]

    def actions_once_drained(self, game):
        """What was stored, known to be all: a resignation goes behind every waiting gesture."""
        self.resign()
        expect(self.ending()).to_be_visible()
        return [frame["action"] for frame in self.frames(game)[1:-1]]

    def prefer(self, option):
        self.button("Options").click()
        self.page.get_by_label(option).check()
        self.page.keyboard.press("Escape")

    def point(self, pile, depth=1):
        return self.page.evaluate(_POINTS, [[pile, depth]])[0]

    def points(self, action):
        """Where a move starts and ends; a turn of the stock is one place."""
        source, target, count = MOVES[action]
        places = [[PILES[source], count], [PILES[target], 1]]
        return self.page.evaluate(_POINTS, places[: 1 if action == "s" else 2])

    def click(self, action):
        for point in self.points(action):
            self.page.mouse.click(*point)

    def tap(self, action):
        for point in self.points(action):
            self.page.touchscreen.tap(*point)

    def double_tap(self, point, apart=0.12):
        """The taps carry their own times, so a busy machine cannot part them."""
        device, now = self.page.context.new_cdp_session(self.page), time.time()
        finger = [{"x": point[0], "y": point[1]}]
        for step, (kind, points) in enumerate([("touchStart", finger), ("touchEnd", [])] * 2):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + step * apart / 2}
            device.send("Input.dispatchTouchEvent", touch)

    def drag(self, action):
        start, *rest = self.points(action)
        self.drag_between(start, rest[0] if rest else start)

    def drag_between(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def type(self, action):
        """Enter answers "How many cards?" with one."""
        self.page.keyboard.type(action)
        if "How many" in self.page.locator("#toast").text_content():
            self.page.keyboard.press("Enter")

    def play(self, actions, how, seq=0):
        """Make each move with `how`, waiting for the server to confirm it."""
        for at, action in enumerate(actions, seq + 1):
            how(action)
            self.reach(at)

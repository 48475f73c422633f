"""Whatever a finger does, and however the link behaves, only a card that was touched moves."""

import random
import time

import pytest

from games.engine.moves import COLUMNS, MOVES, STOCK, WASTE
from tests.browser.seat import PHONE, PILES, piles_of
from tests.winning import LINE

GESTURES, START = 40, 22

# The browser's own hit test says what each press fell on: a face-up card and those on it, or the
# stock. Commands can be delayed.
WITNESS = """
    window.link = { lag: 0, presses: [], gestures: [] };
    addEventListener("pointerdown", ({ clientX, clientY }) => {
        const near = [[0, 0], [-3, -3], [3, -3], [-3, 3], [3, 3]];
        link.presses.push(near.flatMap(([x, y]) => {
            const card = document.elementFromPoint(clientX + x, clientY + y);
            const pile = card?.closest("[data-pile]")?.dataset.pile;
            if (pile === "s") return ["s"];
            const covered = pile === "w" && card.nextElementSibling;
            if (!card?.dataset.card || covered) return [];
            const run = [];
            for (let on = card; on; on = on.nextElementSibling) run.push(pile + on.dataset.card);
            return run;
        }));
    }, true);
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        link.socket = this;
        const go = () => this.readyState === WebSocket.OPEN && send.call(this, data);
        setTimeout(go, link.lag);
    };
"""

# Notes, for each gesture that the table takes up, the presses that it could have come from.
NOTE_GESTURES = """async () => {
    const script = document.querySelector("script[src$='header.js']").src;
    const { Queue } = await import(new URL("../play/queue.js", script));
    const { add } = Queue.prototype;
    Queue.prototype.add = function (intent) {
        const byHand = window.event?.type === "pointerup";
        if (byHand) link.gestures.push(link.presses.splice(0));
        return add.call(this, intent);
    };
}"""

SPOTS = """() => [...document.querySelectorAll("#board .card:not(.buried), #board .pile")]
    .map((each) => ({ ...each.getBoundingClientRect().toJSON(), up: "card" in each.dataset }))"""


def fumble(seat, game, dice):
    page, device = seat.page, seat.page.context.new_cdp_session(seat.page)
    # The touches carry their own times, so that the same ones pair up on any machine.
    clock = time.time()

    def touch(kind, *points):
        nonlocal clock
        clock += 0.03
        fingers = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": fingers, "timestamp": clock}
        device.send("Input.dispatchTouchEvent", event)

    def somewhere(spots):
        spot = dice.choice([each for each in spots if each["up"]] if dice.random() < 0.5 else spots)
        x, y = dice.random() * spot["width"], dice.random() * spot["height"]
        return spot["x"] + x, spot["y"] + y

    for _ in range(GESTURES):
        clock += dice.choice([0.05, 0.3, 0.6])
        spots, kind = page.evaluate(SPOTS), dice.random()
        start = somewhere(spots)
        if kind < 0.4:
            # A legal move, whose first tap often misses its card for another part of the pile.
            stored = page.request.get(f"{seat.url}/api/v1/games/{game}").json()["frame"]
            action = dice.choice(stored["legal"])
            points = seat.points(action)
            if dice.random() < 0.6:
                box = seat.board.locator(f"[data-pile={action[0]}]").bounding_box()
                points[0] = somewhere([box | {"up": True}])
            for point in points:
                touch("touchStart", point)
                touch("touchEnd")
        elif kind < 0.7:
            for _ in range(dice.choice([1, 2])):
                touch("touchStart", start)
                touch("touchEnd")
        elif kind < 0.92:
            touch("touchStart", start)
            touch("touchMove", somewhere(spots))
            touch(dice.choice(["touchEnd", "touchEnd", "touchCancel"]))
        else:
            page.evaluate("lag => { link.lag = lag; link.socket?.close() }", dice.choice([0, 150]))


def moved_cards(frame, action):
    source, _, count = MOVES[action]
    pile = piles_of(frame)[len(COLUMNS) + 1 if source == WASTE else source]
    return {PILES[source] + card for card in pile[-count:]}


@pytest.mark.parametrize(
    ("seed", "options"),
    [(1, []), (2, ["One-tap moves"]), (3, ["One-tap moves", "Send safe cards home"])],
)
def test_random_touches_and_link_drops_move_no_card_that_was_not_touched(
    shared_server, visit, seed, options
):
    seat = visit(shared_server, **PHONE)
    seat.page.add_init_script(WITNESS)
    game = seat.practise(LINE[:START])
    for option in options:
        seat.prefer(option)
    seat.page.evaluate(NOTE_GESTURES)
    fumble(seat, game, random.Random(seed))
    actions = seat.actions_once_drained(game)[START:]
    gestures = iter(seat.page.evaluate("link.gestures"))

    # Each move needs a gesture of its own, in order. A one-tap move comes from its last press.
    latest, by_hand = 1 if options else 0, 0
    for before, action in zip(seat.frames(game)[START:], actions, strict=False):
        if "Send safe cards home" in options and action in before["safe"]:
            continue
        cards = {"s"} if MOVES[action].source == STOCK else moved_cards(before, action)
        touched = (cards & set(press) for presses in gestures for press in presses[-latest:])
        assert any(touched), f"{action} after event {before['seq']} moved {cards}"
        by_hand += action != "s"
    assert by_hand >= 2

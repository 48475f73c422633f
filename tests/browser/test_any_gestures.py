"""Random taps, keys, reloads and lost links at a table with quick play on."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.support.waiting import until

# A slow link that can be cut, and a log of every board and message shown. Both outlast a reload.
_RIG = """
localStorage.setItem("rankfile", JSON.stringify({ oneTap: true, safeHome: true }));
const note = (entry) => {
    sessionStorage.log = `${sessionStorage.log ?? ""}${JSON.stringify(entry)}\\n`;
};
const Real = WebSocket;
window.sockets = [];
window.WebSocket = class extends Real {
    constructor(url) {
        super(url);
        sockets.push(this);
        if (sessionStorage.cut) this.addEventListener("open", () => this.close());
    }
    send(data) { setTimeout(() => this.readyState === Real.OPEN && super.send(data), 120) }
};
window.shape = () => [
    Number(document.querySelector("#count-stock").textContent),
    ...[..."wabcdefghij"].map((id) =>
        document.querySelectorAll(`#board [data-pile="${id}"] .card`).length),
];
addEventListener("DOMContentLoaded", () => {
    const [board, toast] = ["#board", "#toast"].map((id) => document.querySelector(id));
    const log = () => note({ seq: Number(board.dataset.seq), shape: shape() });
    new MutationObserver(log).observe(board, { childList: true, subtree: true });
    const said = () => toast.textContent && note({ said: toast.textContent });
    new MutationObserver(said).observe(toast, { childList: true });
    if (board.dataset.seq) log();
    said();
});
"""
DROPPED = ("dropped", "another tab", "The stock waits")


def shape_of(frame):
    board = frame["board"]
    columns = (column["down"] + len(column["up"]) for column in board["columns"])
    return [frame["progress"]["stock"], len(board["waste"]), *columns]


class Tab:
    def __init__(self, seat, game):
        self.seat, self.page, self.game = seat, seat.page, game
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(f"{seat.url}/games/{game}")
        self.ready()

    def ready(self):
        expect(self.page.locator("#board.interactive")).to_be_attached()

    def gesture(self, random):
        legal = self.seat.frames(self.game)[-1]["legal"]
        move, kind = random.choice(legal * 2 + ["s"] * len(legal) + ["ab", "wj"]), random.random()
        if kind < 0.45:
            self.page.touchscreen.tap(*self.seat.point(move[0]))
        elif kind < 0.8:
            self.page.keyboard.type(move[:2] + move[2:].rjust(move != "s", "1"))
        else:
            self.page.keyboard.press(random.choice(["u", "u", "y", "Backspace", "Escape"]))

    def reload(self):
        self.page.reload()
        self.ready()

    def cut(self):
        self.page.evaluate("sessionStorage.cut = 1; for (const it of sockets) it.close()")
        expect(self.page.locator("#link-lost")).not_to_have_attribute("hidden", "")

    def mend(self):
        self.page.keyboard.press("Escape")
        self.page.evaluate("delete sessionStorage.cut; dispatchEvent(new Event('online'))")
        expect(self.page.locator("#link-lost")).to_have_attribute("hidden", "")

    def settle(self):
        """Wait until nothing is on its way, as the page's own guard against leaving says."""
        idle = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
        until(lambda: self.page.evaluate(idle))

    def log(self):
        return list(map(json.loads, self.page.evaluate("sessionStorage.log").splitlines()))


def play_cut_off(tab, random):
    """What is stored after the link is back is what was on show, and then only safe cards."""
    tab.cut()
    for _ in range(random.randint(2, 5)):
        tab.gesture(random)
        if random.random() < 0.15:
            tab.reload()
            expect(tab.page.locator("#link-lost")).not_to_have_attribute("hidden", "")
    shown = tab.page.evaluate("shape()")
    tab.mend()
    tab.settle()
    frames = tab.seat.frames(tab.game)
    while shape_of(frames[-1]) != shown:
        assert frames.pop()["action"] in frames[-1]["safe"]


@pytest.mark.parametrize(("tabs", "seed"), [(1, 1), (1, 2), (2, 3)])
def test_every_stored_move_was_shown_and_every_shown_move_is_stored_or_said_to_be_dropped(
    shared_server, visit, tabs, seed
):
    random, first = Random(seed), visit(shared_server, **PHONE)
    first.page.context.add_init_script(_RIG)
    game = first.post("/games", {"deal": str(seed)})["id"]
    seats = [first, *(visit(shared_server, beside=first) for _ in range(tabs - 1))]
    every = [Tab(seat, game) for seat in seats]
    for _ in range(12):
        for _ in range(random.randint(2, 6)):
            random.choice(every).gesture(random)
        if random.random() < 0.3:
            random.choice(every).reload()
        if random.random() < 0.4:
            for tab in every[1:]:
                tab.page.keyboard.press("Escape")
                tab.settle()
            if tabs > 1:
                every[0].settle()
                every[0].seat.reach(first.frames(game)[-1]["seq"])
            play_cut_off(every[0], random)
    for tab in every:
        tab.page.keyboard.press("Escape")
        tab.settle()

    stored, logs = [shape_of(frame) for frame in first.frames(game)], [tab.log() for tab in every]
    assert len(stored) > 12
    boards = [entry for log in logs for entry in log if "shape" in entry]
    for seq in range(1, len(stored)):
        assert any(it["seq"] < seq and it["shape"] in stored[seq:] for it in boards), seq
    for log in logs:
        for at, entry in enumerate(log):
            if "shape" in entry and entry["shape"] not in stored:
                assert any(word in it.get("said", "") for it in log[at:] for word in DROPPED), entry
        assert tabs > 1 or "another tab" not in str(log)

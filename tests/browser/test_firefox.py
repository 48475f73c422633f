"""One story in Firefox. Every other browser test is in Chromium."""

from tests.browser.firefox import firefox
from tests.support.waiting import until
from tests.winning import LINE

# Counts the page's sockets and requests, and hurries its retries, so that an outage is brief.
_WATCH = """{
    window.tries = { sockets: 0, requests: 0 };
    const { WebSocket: Socket, fetch: ask, setTimeout: later } = window;
    window.WebSocket = class extends Socket {
        constructor(url) { super(url); if (url.includes("/games/")) tries.sockets++; }
    };
    window.fetch = (url, options) => {
        if (options?.method === "HEAD") tries.requests++;
        return ask(url, options);
    };
    window.setTimeout = (action, ms) => later(action, ms < 5000 ? ms / 20 : ms);
}"""

_START = """(async () => {
    const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1] };
    const post = (path) => fetch(`/api/v1${path}`, { method: "POST", headers, body: "{}" });
    await post("/session");
    return (await (await post("/races/today/games")).json()).id;
})()"""


def test_firefox_plays_reconnects_and_replays(server, tmp_path):
    with firefox(tmp_path) as tab:
        tab.goto(f"{server.url}/how-to-play")
        game = tab.evaluate(_START)
        tab.goto(f"{server.url}/games/{game}")
        tab.wait_for('#board[data-seq="0"]')
        tab.evaluate(_WATCH)
        tab.type("".join(LINE[:3]))
        tab.wait_for('#board[data-seq="3"]')
        assert tab.evaluate("tries.requests") == 0

        server.kill()
        tab.wait_for("#link-lost:not([hidden])")
        tab.click('#board [data-pile="s"]')
        until(lambda: tab.evaluate("tries.sockets + tries.requests") >= 8)
        # Each socket that fails makes Firefox hold the next one back for half as long again.
        assert tab.evaluate("tries.sockets") == 1
        server.start()
        tab.wait_for('#board[data-seq="4"]')
        tab.wait_for("#link-lost[hidden]")

        tab.goto(f"{server.url}/how-to-play")
        tab.evaluate(f"""fetch("/api/v1/games/{game}/commands", {{
            method: "POST",
            headers: {{ "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1] }},
            body: '{{"seq": 4, "action": "resign"}}',
        }})""")
        tab.goto(f"{server.url}/games/{game}#1")
        tab.wait_for('#board[data-seq="1"]')
        until(lambda: tab.type("\ue014") or tab.evaluate("board.dataset.seq") != "1")
        tab.type("\ue011")
        tab.wait_for('#board[data-seq="0"]')
        assert [error for error in tab.uncaught_errors() if "ws://" not in error] == []

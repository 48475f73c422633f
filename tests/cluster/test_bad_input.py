"""Input of the wrong size or shape gets a clear refusal, on either database, and harms nothing."""

import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import PATIENCE

HUGE = "9" * 3000

MALFORMED = {
    "empty": "",
    "not JSON": "s",
    "cut short": '{"seq": 0, "action": "s"',
    "not an object": "[0]",
    "null": "null",
    "deep arrays": "[" * 2000 + "]" * 2000,
    "deep objects": '{"a":' * 600 + "0" + "}" * 600,
    "deep field": '{"seq": 0, "action": ' + "[" * 1900 + "]" * 1900 + "}",
    "raw NUL": '{"seq": 0, "action": "s\0"}',
    "escaped NUL": r'{"seq": 0, "action": "s\u0000"}',
    "lone surrogate": r'{"seq": 0, "action": "\ud800"}',
    "lone surrogate as a field": r'{"seq": 0, "action": "s", "\ud800": 0}',
    "huge seq": f'{{"seq": {HUGE}, "action": "s"}}',
    "seq past 64 bits": f'{{"seq": {2**64}, "action": "s"}}',
    "huge exponent": '{"seq": 1e999999999, "action": "s"}',
    "NaN": '{"seq": NaN, "action": "s"}',
    "negative seq": '{"seq": -1, "action": "s"}',
    "true as seq": '{"seq": true, "action": "s"}',
    "huge run": f'{{"seq": 0, "action": "ab{HUGE}"}}',
    "binary": b"\xff\xfe\x00\x80",
}
ODD_TEXT = [
    "%00",
    "a%00b",
    "%ff%fe",
    "%ed%a0%80",
    HUGE,
    f"-{HUGE}",
    str(2**63),
    "0000-00-00",
    "%0a",
]


@pytest.fixture(scope="module")
def table(shared_either):
    """A player and their game, which nothing here may move."""
    ada = shared_either.player()
    game = ada.post("/games", {"deal": "1"})["id"]
    yield ada, game
    assert ada.get(f"/games/{game}")["frame"]["seq"] == 0


def assert_refusal(reply, code):
    assert (reply["type"], reply["error"]) == ("error", code)
    assert 10 < len(reply["message"]) < 300
    assert reply["message"].isprintable()


@pytest.mark.parametrize("message", MALFORMED.values(), ids=MALFORMED)
def test_a_malformed_command_is_refused_and_the_socket_stays_open(table, message):
    ada, game = table
    reply = ada.http.post(f"/games/{game}/commands", content=message)
    assert reply.status_code == 400
    assert_refusal(reply.json(), "malformed")
    with ada.socket(f"/games/{game}") as link:
        link.send(message)
        assert_refusal(link.next("error"), "malformed")
        assert link.command(7, "s")["error"] == "stale"


@pytest.mark.parametrize("path", ["/players", "/games", "/races", "/records"])
def test_a_malformed_body_is_refused_wherever_it_is_sent(table, path):
    for message in filter(None, MALFORMED.values()):
        assert_refusal(table[0].http.post(path, content=message).json(), "malformed")


@pytest.mark.parametrize("text", ["a\0b", HUGE, "\u202e", "-1", "1e9"], ids=ascii)
def test_odd_text_is_no_deal_or_deck(table, text):
    for field in ("deal", "deck"):
        assert_refusal(table[0].http.post("/games", json={field: text}).json(), "malformed")


@pytest.mark.parametrize("size", [4097, 60_000, 500_000])
def test_an_oversized_message_closes_its_socket(table, size):
    ada, game = table
    with ada.socket(f"/games/{game}") as link:
        link.next("clock")
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 - it may close mid-send
            link.send('{"seq": 0, "action": "s"}'.ljust(size))
            link.next("none")
    if size < 65536:
        assert_refusal(link.seen[-1], "too_large")
    assert closed.value.rcvd.code == (4413 if size < 65536 else 1009)


@pytest.mark.parametrize(
    ("path", "size"),
    [("/games/ID/commands", 4097), ("/records", 256 * 1024 + 1), ("/players", 8 * 2**20)],
)
def test_an_oversized_body_is_too_large(table, path, size):
    ada, game = table
    body = b" " * size
    for content in (body, iter([body[:9], body[9:]])):
        reply = ada.http.post(path.replace("ID", game), content=content)
        assert reply.status_code == 413
        assert_refusal(reply.json(), "too_large")


@pytest.mark.parametrize("odd", ODD_TEXT, ids=lambda text: text[:12])
def test_odd_text_in_an_address_is_refused_or_finds_nothing(table, odd):
    ada, game = table
    for path in ("/games/{}", "/races/{}", "/games/{}/frames"):
        assert ada.http.get(path.format(odd)).status_code in (400, 404)
    for path in ("/games/{}", "/races/{}", "/players/{}", "/{}", "/static/{}"):
        assert ada.http.get(ada.url + path.format(odd)).status_code in (400, 404)
    queries = [f"/games?{name}=" for name in ("player", "race", "status", "deal", "day", "cursor")]
    queries += [f"/games/{game}/frames?since=", "/races/today?cursor="]
    queries += ["/races/today/ghosts?home=", "/races/today/ghosts?elapsed_ms="]
    for query in queries:
        assert ada.http.get(query + odd).status_code in (200, 400, 404), query
    for path in ("/games/{}", "/races/{}", "/{}"):
        with ada.socket(path.format(odd)) as link:
            assert_refusal(link.next(), "not_found")


@pytest.mark.parametrize(
    "header",
    [
        b"Authorization: Bearer \xff\xfe",
        b"Cookie: sessionid=\\000; csrftoken=\xff",
        b'Cookie: sessionid="aaaaaaaa\\000aaaaaaaa"',
        b"Cookie: sessionid=" + b"\xe9" * 32,
        b"Origin: http://[",
        b"Referer: http://[",
        b"Content-Type: multipart/form-data; boundary=",
        b"Content-Type: text/plain; charset=utf-7",
        b"Content-Type: text/plain; charset*=nothing''%41",
        b"Content-Type: application/x-www-form-urlencoded; charset=hex",
        b"Daphne-Root-Path: /elsewhere",
        b"Range: bytes=" + HUGE.encode() + b"-",
    ],
    ids=lambda header: ascii(header[:44]),
)
def test_an_odd_header_is_never_a_server_error(shared_either, header):
    upgrade = (
        b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    )
    for start, more in [
        (b"GET /api/v1/games?status=won", b""),
        (b"GET /how-to-play", b""),
        (b"POST /api/v1/session", b""),
        (b"GET /ws/v1/lobby", upgrade),
    ]:
        with socket.create_connection(("127.0.0.1", shared_either.port), timeout=PATIENCE) as link:
            link.sendall(b"%s HTTP/1.1\r\nHost: localhost\r\n%s%s\r\n\r\n" % (start, more, header))
            assert 100 < int(link.recv(4096).split()[1]) < 500, start

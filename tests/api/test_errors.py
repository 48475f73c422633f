import pytest

from tests.winning import DEAL


@pytest.fixture(scope="module")
def table(shared_server):
    ada, grace = shared_server.player(), shared_server.player("Grace")
    games = {name: ada.post("/games", {"deal": "1"})["id"] for name in ("running", "ended")}
    ada.play(games["running"], ["s"])
    ada.play(games["ended"], ["resign"])
    games["raced"] = grace.post("/races/today/games")["id"]
    grace.play(games["raced"], ["resign"])
    stranger = shared_server.visitor()
    stranger.http.headers["Authorization"] = "Bearer rf_wrong"
    return {"ada": ada, "grace": grace, "nobody": shared_server.visitor(), "wrong": stranger}, games


def stored(server):
    games = server.visitor().get("/games")["games"]
    return [(game["id"], game["frame"]["seq"]) for game in games]


MOVE = "/games/{running}/commands"
REFUSALS = [
    ("ada", MOVE, "{", 400, "malformed", "Send a JSON object"),
    ("ada", MOVE, {"seq": "1", "action": "s"}, 400, "malformed", '"seq"'),
    ("ada", MOVE, {"seq": True, "action": "s"}, 400, "malformed", '"seq"'),
    ("ada", MOVE, {"seq": 1, "action": "s", "x": 1}, 400, "malformed", '"x"'),
    ("ada", MOVE, {"seq": 9, "action": "cd1"}, 400, "malformed", "Send a move"),
    ("ada", "/games", {"deal": 1}, 400, "malformed", "string"),
    ("ada", "/games", {"deal": "0"}, 400, "malformed", "Use 1 to"),
    ("ada", "/games", {"deck": "AS"}, 400, "malformed", "needs 104 cards"),
    ("ada", "/games", {"deal": "1", "grade": "easy"}, 400, "malformed", "only one"),
    ("ada", "/records", '[Deal "1"]\n\nab9', 400, "malformed", "ine 3"),
    ("nobody", "/players", {"name": "x"}, 400, "malformed", "2 to 24"),
    ("nobody", "/games?status=lost", None, 400, "malformed", "Use one of"),
    ("nobody", "/games?cursor=x", None, 400, "malformed", "previous page"),
    ("nobody", "/games/{running}/frames?since=x", None, 400, "malformed", '"since"'),
    ("nobody", MOVE, "{", 401, "unauthenticated", "Authorization: Bearer"),
    ("nobody", "/races/today/peek", {}, 401, "unauthenticated", "Log in"),
    ("wrong", "/games", None, 401, "unauthenticated", "wrong or has been revoked"),
    ("grace", MOVE, "{", 403, "forbidden", "start your own"),
    ("ada", "/games/{raced}/record", None, 403, "veiled", "once this race has closed"),
    ("ada", "/games", {"deal": DEAL}, 403, "veiled", "Show me the cards"),
    ("ada", "/games/nothing/commands", {"seq": 0, "action": "s"}, 404, "not_found", "Check"),
    ("ada", "/races/2999-01-01", None, 404, "not_found", "Check"),
    ("ada", "/games/", None, 404, "not_found", "Check"),
    ("ada", MOVE, {"seq": 0, "action": "resign"}, 409, "stale", "latest board"),
    ("ada", MOVE, {"seq": 2, "action": "s"}, 409, "stale", "latest board"),
    ("ada", "/games/{ended}/commands", {"seq": 1, "action": "s"}, 409, "conflict", "Start a new"),
    ("ada", "/games/{running}/record", None, 409, "conflict", "when it has ended"),
    ("ada", "/games/{ended}/forks", {"seq": 1}, 409, "conflict", "earlier position"),
    ("ada", "/races/today/start", {}, 409, "conflict", "friends' races"),
    ("ada", MOVE, {"seq": 1, "action": "s" * 5000}, 413, "too_large", "4096 bytes"),
    ("ada", "/records", "s " * 140_000, 413, "too_large", "256"),
    ("ada", MOVE, {"seq": 1, "action": "ab"}, 422, "illegal", "The 7♦ needs a black 8."),
    ("ada", MOVE, {"seq": 1, "action": "finish"}, 422, "illegal", "Play on"),
]


@pytest.mark.parametrize("refusal", REFUSALS, ids=[f"{r[4]}-{r[1]}" for r in REFUSALS])
def test_a_refusal_says_what_to_do_and_stores_nothing(shared_server, table, refusal):
    who, path, body, status, code, advice = refusal
    clients, games = table
    before = stored(shared_server)
    sent = {"content" if isinstance(body, str) else "json": body}
    reply = clients[who].http.request(
        "GET" if body is None else "POST", path.format(**games), **sent
    )
    error = reply.json()
    assert (reply.status_code, error["type"], error["error"]) == (status, "error", code)
    assert advice in error["message"]
    assert ("seq" in error) == path.endswith("/commands")
    assert stored(shared_server) == before


def test_an_error_echoes_the_commands_seq_and_the_socket_stays_open(table):
    clients, games = table
    path = f"/games/{games['running']}"
    with clients["ada"].socket(path) as socket:
        for message, code, seq in [
            ({"seq": 1, "action": "ab"}, "illegal", 1),
            ({"seq": 7, "action": "s"}, "stale", 7),
            ({"seq": 4, "action": 5}, "malformed", 4),
            ({"action": "s"}, "malformed", None),
            ("not json", "malformed", None),
            (b"binary", "malformed", None),
        ]:
            socket.send(message)
            error = socket.next("error")
            assert (error["error"], error["seq"]) == (code, seq)
    for who, code in [("grace", "forbidden"), ("nobody", "unauthenticated")]:
        with clients[who].socket(path) as socket:
            assert socket.command(1, "s")["error"] == code

"""Limits stop a runaway client and leave real play alone."""

import resource
import time
from contextlib import ExitStack, closing

import pytest

from games.runtime import limits
from tests.cluster.bare_socket import BareSocket
from tests.support.waiting import until
from tests.winning import LINE


@pytest.fixture
def limited(serve):
    return serve(RANKFILE_RATE_LIMITS="on")


def until_limited(request, most):
    """How many requests pass before one is refused as it should be."""
    for passed in range(most):
        if not (reply := request(passed)).is_success:
            assert (reply.status_code, reply.json()["error"]) == (429, "rate_limited")
            assert f"Wait {int(reply.headers['Retry-After'])} s" in reply.json()["message"]
            return passed
    return pytest.fail("never limited")


def new_player(server, forwarded):
    headers = {"X-Forwarded-For": forwarded}
    return server.visitor().http.post("/players", json={"name": "Ada"}, headers=headers)


def test_thirty_people_behind_one_address_race_together(limited):
    people = [limited.player(f"Pupil {number}") for number in range(30)]
    race = people[0].post("/races")["race"]
    with ExitStack() as stack:
        standings = [stack.enter_context(each.socket(f"/races/{race}")) for each in people]
        for person in people[1:]:
            person.post(f"/races/{race}/join")
        people[0].post(f"/races/{race}/start")

        # While it counts down, they all play the daily at once, faster than any hand could.
        dailies = [person.post("/races/today/games")["id"] for person in people]
        tables = [
            stack.enter_context(person.socket(f"/games/{game}"))
            for person, game in zip(people, dailies, strict=True)
        ]
        for seq, move in enumerate(LINE[:100]):
            for table in tables:
                table.send({"seq": seq, "action": move})
        assert {table.frame(100)["action"] for table in tables} == {LINE[99]}

        standings[0].next("standings", where=lambda shown: shown["state"] == "open")
        for person in people:
            person.play(person.post(f"/races/{race}/games")["id"], ["s", "resign"], seq=0)
        for socket in standings:
            final = socket.next("standings", where=lambda shown: shown["state"] == "closed")
            assert final["players"] == 30


def test_a_player_and_an_address_are_limited_and_only_the_proxys_word_is_believed(limited):
    def refilled(allowance):
        return allowance * (time.monotonic() - began) / limits.HOUR

    began, ada, grace = time.monotonic(), limited.player(), limited.player("Grace")
    allowed = limits.GAMES.burst
    games = until_limited(lambda _: ada.http.post("/games", json={}), 2 * allowed)
    assert allowed <= games <= allowed + refilled(allowed)
    grace.post("/games")

    allowed = limits.PLAYERS.burst * limits.PLAYERS_PER_ADDRESS
    players = until_limited(lambda n: new_player(limited, f"192.0.2.{n}, 192.0.2.1"), 2 * allowed)
    assert allowed <= players <= allowed + refilled(allowed)


@pytest.mark.parametrize("route", ["frames?since=5000", "record"])
def test_reading_a_game_costs_as_much_as_it_is_long(limited, route):
    ada, record = limited.player(), '[Deal "1"] \n' + "s undo " * 2499
    game = ada.http.post("/records", content=record).json()["id"]
    allowed = limits.REPLAYS.burst * limits.PLAYERS_PER_ADDRESS // 5000
    read = until_limited(lambda _: ada.http.get(f"/games/{game}/{route}"), 5 * allowed)
    assert read >= allowed
    assert ada.get(f"/games/{game}")["frame"]["seq"] == 4999


def test_the_configured_proxy_header_gives_each_address_its_own_limits(serve):
    server = serve(RANKFILE_RATE_LIMITS="on", RANKFILE_PROXY_HEADER="X-Forwarded-For")
    # Only the last address is the proxy's word, and one IPv6 network counts as one address.
    until_limited(lambda n: new_player(server, f"192.0.2.{n % 250}, 2001:db8::{n:x}"), 400)
    assert new_player(server, "2001:db8::1, 192.0.2.1").status_code == 201

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with ExitStack() as stack:

        def connect(address):
            socket = BareSocket(server, f"/games/{game}", {"X-Forwarded-For": address})
            return stack.enter_context(closing(socket))

        game = server.player().post("/games")["id"]
        sockets = [connect("192.0.2.1") for _ in range(limits.SOCKETS_PER_ADDRESS)]
        assert {socket.first["type"] for socket in sockets} == {"frame"}
        assert connect("192.0.2.1").first["error"] == "rate_limited"
        assert connect("192.0.2.2").first["type"] == "frame"
        ada = server.player()
        ranked = f"/games/{ada.post('/races/today/games')['id']}"
        waiting_room = f"/races/{ada.post('/races')['race']}/top/100"
        for path in (ranked, f"/races/today/beside{ranked[6:]}", waiting_room):
            headers = {"X-Forwarded-For": "192.0.2.1"}
            with closing(BareSocket(server, path, headers)) as spectator:
                assert spectator.first["error"] == "rate_limited"
            headers["Authorization"] = f"Bearer {ada.player['token']}"
            with closing(BareSocket(server, path, headers)) as entrant:
                assert entrant.first["type"] != "error"
        sockets[0].close()
        until(lambda: connect("192.0.2.1").first["type"] == "frame")

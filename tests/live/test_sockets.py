import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.acting import until_home
from tests.winning import FINISH_AT, LINE

BURST = ["s", "undo"] * 200


def seqs(socket):
    return [message["seq"] for message in socket.seen if message["type"] == "frame"]


@pytest.mark.parametrize(
    ("path", "first"),
    [("/games/{}", "frame"), ("/races/today", "standings"), ("/lobby", "lobby")],
)
def test_a_socket_opens_with_its_topic_then_the_clock_and_answers_pings(shared_server, path, first):
    game = shared_server.player().post("/games")["id"]
    with shared_server.visitor().socket(path.format(game)) as socket:
        assert socket.next()["type"] == first
        told = datetime.fromisoformat(socket.next()["now"])
        assert abs((datetime.now(UTC) - told).total_seconds()) < 60
        socket.send({"type": "ping"})
        assert datetime.fromisoformat(socket.next("clock")["now"]) >= told


@pytest.mark.parametrize("path", ["/games/nothing", "/races/2999-01-01", "/elsewhere"])
def test_a_socket_to_nowhere_says_so_and_closes(shared_server, path):
    with shared_server.visitor().socket(path) as socket:
        assert socket.next()["error"] == "not_found"
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.next()


def test_of_two_tabs_moving_at_once_one_is_stored_and_the_other_is_stale(shared_server):
    ada = shared_server.player()
    for _ in range(10):
        game = ada.post("/games", {"deal": "1"})["id"]
        with ada.socket(f"/games/{game}") as one, ada.socket(f"/games/{game}") as two:
            one.next("clock"), two.next("clock")
            one.send({"seq": 0, "action": "s"})
            two.send({"seq": 0, "action": "ai"})
            stored = one.frame(1)
            assert two.frame(1) == stored
            loser = two if stored["action"] == "s" else one
            errors = [message for message in loser.seen if message["type"] == "error"]
            assert (errors or [loser.next("error")])[0]["error"] == "stale"
        assert ada.get(f"/games/{game}")["frame"] == stored


def test_a_repeated_command_stores_nothing_and_gets_the_latest_frame_again(shared_server):
    ada = shared_server.player()
    game = ada.post("/games")["id"]
    with ada.socket(f"/games/{game}") as socket:
        for seq in (0, 1, 0, 2):
            socket.send({"seq": seq, "action": "s"})
        socket.frame(3)
    assert seqs(socket) == [0, 1, 2, 2, 3]


def test_watchers_who_join_during_a_burst_get_every_frame_from_there_to_the_last(shared_server):
    ada = shared_server.player()
    game = ada.post("/games")["id"]
    watchers = []
    with ada.socket(f"/games/{game}") as socket, ThreadPoolExecutor(1) as pool:
        for start in range(0, len(BURST), 40):
            joining = pool.submit(shared_server.visitor().socket, f"/games/{game}")
            for seq in range(start, start + 40):
                socket.send({"seq": seq, "action": BURST[seq]})
            watchers.append(joining.result())
            socket.frame(start + 40)
    last = ada.get(f"/games/{game}")["frame"]
    for watcher in watchers:
        with watcher:
            assert watcher.frame(len(BURST)) == last
        assert seqs(watcher) == list(range(seqs(watcher)[0], len(BURST) + 1))


def test_the_veil_lifts_on_an_open_socket_for_whoever_peeks_or_finishes(shared_server):
    ada, peeker, racer = (shared_server.player() for _ in range(3))
    game = ada.post("/races/today/games")["id"]
    own = racer.post("/races/today/games")["id"]
    for watcher, lift in [
        (peeker, lambda: peeker.post("/races/today/peek")),
        (racer, lambda: racer.play(own, ["resign"])),
    ]:
        with watcher.socket(f"/games/{game}") as socket, watcher.socket("/lobby") as lobby:
            assert socket.next("frame")["board"] is None
            lift()
            assert socket.next("frame") == ada.get(f"/games/{game}")["frame"]
            lobby.next(
                "lobby",
                where=lambda m: any(g["id"] == game and g["frame"]["board"] for g in m["games"]),
            )


def test_standings_follow_a_race_at_most_four_times_a_second(shared_server):
    ada = shared_server.player()
    game = ada.post("/races/today/games")["id"]
    began = time.monotonic()
    with ada.socket("/races/today") as race, ada.socket(f"/games/{game}") as socket:
        for seq, action in enumerate([*LINE[:FINISH_AT], "finish"]):
            socket.command(seq, action)
        socket.frame(len(LINE))
        top = race.next("standings", where=lambda m: m["rows"][0]["status"] == "won")["rows"][0]
    assert (top["place"], top["game"], top["home"]) == (1, game, 104)
    assert seqs(socket) == list(range(len(LINE) + 1))
    sent = sum(message["type"] == "standings" for message in race.seen)
    assert sent <= 2 + 4 * (time.monotonic() - began)


def test_a_game_says_how_many_are_watching_its_player_aside(shared_server):
    ada, visitor = shared_server.player(), shared_server.visitor()
    path = f"/games/{ada.post('/games')['id']}"
    with ada.socket(path) as own:
        with visitor.socket(path), visitor.socket(path):
            assert own.next("crowd", where=lambda crowd: crowd["watching"] > 1)["watching"] == 2
        own.next("crowd", where=lambda crowd: crowd["watching"] == 0)


def test_a_page_that_was_logged_out_is_not_told_about_tokens(shared_server):
    path = f"/games/{shared_server.player().post('/games')['id']}"
    with shared_server.visitor().socket(path, origin=shared_server.url) as page:
        assert page.command(0, "s")["message"] == "You are logged out. Log in to carry on."
    with shared_server.visitor().socket(path) as program:
        assert "Bearer" in program.command(0, "s")["message"]


def test_a_ban_closes_the_players_open_socket(shared_server):
    ada = shared_server.player()
    path = f"/games/{ada.post('/games')['id']}"
    with ada.socket(path) as socket:
        socket.next("clock")
        shared_server.shell(
            "from games.services.players import organiser, players;"
            f"organiser.set_banned(players.find('{ada.id}'), banned=True)"
        )
        with pytest.raises(ConnectionClosed, match="4001"):
            socket.next("frame")
    with ada.socket(path) as socket:
        refusal = socket.next()
    assert (refusal["error"], "banned" in refusal["message"]) == ("unauthenticated", True)


def test_sockets_work_through_plain_asgi_send_under_stock_daphne(serve):
    stock = (
        "import sys; from daphne.cli import CommandLineInterface as Daphne;"
        "Daphne().run([sys.argv[2], 'rankfile_site.asgi:application'])"
    )
    server = serve(command=[sys.executable, "-c", stock])
    ada = server.player()
    path, line = f"/games/{ada.post('/races/today/games')['id']}", until_home(5)
    with ada.socket(path) as socket, server.visitor().socket(path) as watcher:
        watcher.next("clock")
        for seq, action in enumerate(line):
            socket.send({"seq": seq, "action": action})
        assert watcher.frame(len(line))["progress"]["home"] == 5
    assert seqs(watcher) == list(range(len(line) + 1))
    with ada.socket("/games/nothing") as socket:
        assert socket.next()["error"] == "not_found"

"""A client that stops reading, floods or hangs up costs the others nothing."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
from websockets.frames import Frame, Opcode

from games.engine.events import MAX_EVENTS
from tests.cluster.bare_socket import BareSocket
from tests.cluster.processes import METRICS, metric
from tests.support.waiting import until

MEGABYTE = 2**20


def _memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


def test_watchers_that_stop_reading_delay_nobody_hold_little_and_end_on_the_latest(serve):
    server = serve(**METRICS)
    ada = server.player()
    path = f"/games/{ada.post('/games', {'deal': '1'})['id']}"
    moves = MAX_EVENTS - 1
    with ExitStack() as stack:
        stalled = [BareSocket(server, path) for _ in range(30)]
        for each in stalled:
            stack.callback(each.close)
        player = stack.enter_context(ada.socket(path))
        watcher = stack.enter_context(server.visitor().socket(path))
        watcher.frame(0)
        before = _memory(server)

        frames = []
        # Few enough at a time that this watcher keeps up, however slowly the test runs.
        for first in range(0, moves, 100):
            for seq in (batch := range(first, min(first + 100, moves))):
                player.send({"seq": seq, "action": "undo" if seq % 2 else "s"})
            frames += [watcher.next("frame") for _ in batch]
        assert [frame["seq"] for frame in frames] == list(range(1, moves + 1))

        owed = len(stalled) * len(json.dumps(frames, separators=",:"))
        assert owed > 70 * MEGABYTE
        assert _memory(server) - before < 30 * MEGABYTE
        assert metric(server, "rankfile_socket_lags_total") >= len(stalled)

        seqs = []
        while moves not in seqs:
            if (message := next(stalled[0].messages))["type"] == "frame":
                seqs.append(message["seq"])
        assert seqs == sorted(set(seqs))
        assert len(seqs) < moves

        # Nor can the game itself grow without bound, though it can always be ended.
        player.frame(moves)
        assert player.command(moves, "s")["error"] == "too_large"
        assert player.command(moves, "resign")["status"] == "resigned"
    until(lambda: metric(server, "rankfile_sockets") == 0)


def test_a_flood_of_commands_is_limited_and_the_others_play_on(serve):
    server = serve(RANKFILE_RATE_LIMITS="on", **METRICS)
    ada, flooder = server.player(), server.player("Flooder")
    games = [client.post("/games", {"deal": "1"})["id"] for client in (ada, flooder)]
    command = Frame(Opcode.TEXT, b'{"seq": 0, "action": "s"}').serialize(mask=True)
    rude = BareSocket(server, f"/games/{games[1]}", flooder.headers)
    before = _memory(server)

    def flood():
        with suppress(OSError):
            rude.link.sendall(command * 2_000_000)

    def refused():
        return metric(server, "rankfile_refusals_total", error="rate_limited")

    thread = threading.Thread(target=flood)
    thread.start()
    try:
        until(refused)
        with ada.socket(f"/games/{games[0]}") as polite:
            polite.frame(0)
            at_first = refused()
            for seq in range(20):
                assert polite.command(seq, "s")["type"] == "frame"
            # Turns are counted rather than timed: unpaced, a flood gets thousands for each move.
            assert refused() - at_first < 20 * 500
        assert thread.is_alive()
        assert _memory(server) - before < 30 * MEGABYTE
    finally:
        rude.link.shutdown(socket.SHUT_RDWR)
        thread.join()
        rude.close()
    assert flooder.get(f"/games/{games[1]}")["frame"]["seq"] == 1


def test_clients_that_hang_up_mid_request_leak_no_database_connection(serve_postgres):
    server = serve_postgres()
    ada = server.player()
    game = ada.post("/games", {"deal": "1"})["id"]
    body = '{"seq": 0, "action": "s"}'
    head = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: {ada.headers['Authorization']}\r\n"
    requests = [
        f"GET /api/v1/games/{game}/frames {head}\r\n",
        f"POST /api/v1/games/{game}/commands {head}Content-Length: {len(body)}\r\n\r\n{body}",
    ]
    # Several times the pool's size, each hanging up at another moment.
    for number in range(120):
        with socket.create_connection(("127.0.0.1", server.port)) as link:
            link.sendall(requests[number % 2].encode())
            link.settimeout(0.0005 * (1 + number % 15))
            with suppress(TimeoutError):
                link.recv(1)
    # More at once than PostgreSQL has connections.
    with ThreadPoolExecutor(130) as threads:
        assert {
            frame["seq"] for frame in threads.map(ada.play, [game] * 130, "s" * 130, [0] * 130)
        } == {1}
    assert "ERROR" not in server.log

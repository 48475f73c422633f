"""The export on a real server, whose readers may stop or leave."""

import json
import socket
from contextlib import ExitStack

import psutil

from tests.support.waiting import until

# Far more than the kernel buffers, from few events: each line repeats a very long name.
GAMES = 6000
_COPIES = f"""
from django.db import connection
from games.models import *
row = Game.objects.filter(player__name="Ada").values().get()
Game.objects.bulk_create(Game(**row | {{"id": f"g{{n}}"}}) for n in range({GAMES}))
connection.cursor().execute(
    "INSERT INTO games_gameevent (game_id, seq, kind, payload, at) SELECT g.id, e.seq, kind, "
    "payload, at FROM games_game g, games_gameevent e WHERE e.game_id = %s AND g.id != e.game_id "
    "AND g.player_id = %s", [row["id"], row["player_id"]]
)
Player.objects.filter(name="Ada").update(name="Ada" * 5000)
"""


def test_readers_that_stop_hold_neither_memory_nor_threads_and_lose_nothing(server):
    ada = server.player()
    ada.play(ada.post("/games", {"deal": "7"})["id"], ["resign"])
    server.shell(_COPIES)
    process = psutil.Process(server.process.pid)

    def wait_until_idle():
        until(lambda: process.cpu_percent(0.3) < 10)

    with ExitStack() as stack:
        paused = stack.enter_context(
            ada.http.stream("GET", "/export/games", headers={"Accept-Encoding": "identity"})
        )
        before = process.memory_info().rss
        for _ in range(3):
            reader = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            reader.sendall(b"GET /api/v1/export/games HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_until_idle()
        # Each of the four exports is 90 MB.
        assert process.memory_info().rss - before < 60_000_000
        assert ada.play(ada.post("/games")["id"], ["s"])["seq"] == 1
        assert paused.headers["Content-Type"] == "application/x-ndjson"
        assert len({json.loads(line)["id"] for line in paused.iter_lines()}) == GAMES + 1
    wait_until_idle()
    assert "took too long" not in server.log

    for since in ("yesterday", "2026-12-01T00:00:00", "0001-01-01T00:00:00+14:00"):
        assert ada.http.get("/export/games", params={"since": since}).status_code == 400
    assert ada.http.get("/export/games", params={"since": "2999-01-01T00:00:00Z"}).content == b""

"""How the example client meets setbacks, against servers that follow a script."""

import asyncio
import json
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from websockets.asyncio.server import serve

from games import client
from games.engine.deals import deck_of
from games.engine.events import Dealt
from games.engine.game import begin
from games.messages.frames import frame

FIRST = json.loads(json.dumps(frame("g", begin(Dealt(deck_of("1"))))))
LAST = {**FIRST, "seq": 1, "status": "timed_out"}


def error(code):
    return {"type": "error", "error": code, "message": f"It was {code}."}


def play_against(replies, patience=30):
    """Each command gets the next reply; None drops the connection. Gives the commands, timed."""
    heard = []

    async def answer(socket):
        assert socket.request.headers.get_all("User-Agent") == ["rankfile-bot/1"]
        await socket.send(json.dumps(FIRST))
        await socket.send(json.dumps({"type": "from a later version"}))
        heard.append((json.loads(await socket.recv()), time.monotonic()))
        if reply := replies[len(heard) - 1]:
            await socket.send(json.dumps(reply))
            await socket.wait_closed()

    async def run():
        async with serve(answer, "127.0.0.1", 0) as server:
            url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            session = client.Session(url, "token", patience)
            assert await client.play(session, {"id": "g", "frame": FIRST}, pace=0) == LAST

    asyncio.run(run())
    return heard


@pytest.mark.parametrize("setback", [None, error("unavailable"), error("stale")])
def test_the_same_command_is_sent_again_after_a_setback(setback):
    (first, _), (second, _) = play_against([setback, LAST])
    assert first == second == {"seq": 0, "action": client.choose(FIRST)}


def test_a_rate_limit_is_waited_out():
    (_, refused), (_, again) = play_against([error("rate_limited"), LAST])
    assert again - refused >= 1


def test_a_refusal_that_will_not_pass_ends_the_game():
    with pytest.raises(client.ClientError, match="It was forbidden"):
        play_against([error("forbidden")])


def test_the_client_gives_up_when_nothing_gets_through():
    with pytest.raises(client.ClientError, match="It was unavailable"):
        play_against([error("unavailable")] * 50, patience=0.5)


def test_retry_after_is_honoured_over_http():
    asked, agents = [], set()

    class Busy(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            asked.append(time.monotonic())
            agents.add(self.headers["User-Agent"])
            first = len(asked) == 1
            self.send_response(HTTPStatus.TOO_MANY_REQUESTS if first else HTTPStatus.CREATED)
            self.send_header("Retry-After", "1")
            self.end_headers()
            self.wfile.write(
                json.dumps(error("rate_limited") if first else {"token": "t"}).encode()
            )

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        session = client.Session(f"http://127.0.0.1:{server.server_port}")
        try:
            assert asyncio.run(client.sign_up(session, "Bot")).token == "t"
        finally:
            server.shutdown()
    assert asked[1] - asked[0] >= 1
    assert agents == {"rankfile-bot/1"}

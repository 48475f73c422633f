"""Players who keep moving through any fault, and remember what they were told was stored."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from games.engine.events import MAX_EVENTS
from tests.support.waiting import until

_PAUSE = 0.02


class Mover:
    """Sends each command until it is acknowledged, as the browser does."""

    def __init__(self, client, seed, stopping):
        self.client, self._stopping = client, stopping
        self._random = random.Random(seed)
        game = client.post("/games", {"deal": "1"})
        self.game, self.acknowledged = game["id"], [game["frame"]]
        self.refusals = Counter()
        self._command = self._choose()

    def run(self, *, by_socket):
        while self._going():
            with suppress(OSError, WebSocketException, httpx.TransportError):
                self._play_by_socket() if by_socket else self._play_by_http()
            self._stopping.wait(0.1)

    def _going(self):
        return not self._stopping.wait(_PAUSE) and len(self.acknowledged) < MAX_EVENTS - 1

    def _play_by_socket(self):
        with self.client.socket(f"/games/{self.game}") as socket:
            first = socket.next()
            if first["type"] == "error":
                self._hear(first)
                return
            assert first["seq"] >= self._command["seq"], "an acknowledged move was lost"
            while self._going():
                self._hear(socket.command(**self._command))

    def _play_by_http(self):
        while self._going():
            reply = self.client.http.post(f"/games/{self.game}/commands", json=self._command)
            self._hear(reply.json())

    def _hear(self, reply):
        if reply["type"] == "error":
            # A lost move would make the next one `stale`.
            assert reply["error"] == "unavailable", reply
            self.refusals[reply["error"]] += 1
        else:
            assert reply["seq"] == self._command["seq"] + 1
            assert reply["action"] == self._command["action"]
            self.acknowledged.append(reply)
            self._command = self._choose()

    def _choose(self):
        frame = self.acknowledged[-1]
        action = self._random.choice(frame["legal"] + ["undo"] * frame["can_undo"])
        return {"seq": frame["seq"], "action": action}


class Load:
    """Half of its players use sockets, and half HTTP. They play inside a `with` block."""

    def __init__(self, server, players=6):
        self._stopping = threading.Event()
        self.movers = [
            Mover(server.player(f"Mover {number}"), number, self._stopping)
            for number in range(players)
        ]

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.movers))
        self._runs = [
            self._threads.submit(mover.run, by_socket=index % 2 == 0)
            for index, mover in enumerate(self.movers)
        ]
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._threads.shutdown()
        self._raise_failures()

    def counts(self):
        return [len(mover.acknowledged) for mover in self.movers]

    def until_each(self, condition):
        until(lambda: self._raise_failures() or all(map(condition, self.movers)), pause=0.01)

    def advance(self, moves=3):
        """Wait until every player has had this many more moves acknowledged."""
        before = dict(zip(self.movers, self.counts(), strict=True))
        self.until_each(lambda mover: len(mover.acknowledged) >= before[mover] + moves)

    def assert_kept(self, server, counts=None):
        """Each acknowledged frame, or the first `counts`, is stored exactly as it was sent."""
        for mover, count in zip(self.movers, counts or self.counts(), strict=True):
            stored = server.visitor().get(f"/games/{mover.game}/frames")["frames"]
            assert stored[:count] == mover.acknowledged[:count]
            # One more may have been stored without its acknowledgement getting out.
            assert len(stored) <= len(mover.acknowledged) + 1
        verified = server.run("verify")
        assert verified.returncode == 0, verified.stdout + verified.stderr

    def _raise_failures(self):
        for run in self._runs:
            if run.done():
                run.result()

"""A client of the public API, over real HTTP and websockets."""

import json
import time

import httpx
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE


def session_cookie(cookies):
    """The session's `name=value` among these cookies, or nothing."""
    return "".join(f"{name}={cookies[name]}" for name in cookies if name.startswith("rankfile_"))


class Socket:
    def __init__(self, url, headers=None, **options):
        options = {"proxy": None, "max_size": None, "max_queue": None, **options}
        options = {"open_timeout": PATIENCE, "ping_interval": None, **options}
        self.raw = connect(url, additional_headers=headers, **options).__enter__()
        self.seen = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.raw.close()

    def send(self, message):
        self.raw.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def next(self, *types, where=lambda message: True, seconds=PATIENCE):
        """The next message of one of these types (or of any) that passes `where`."""
        deadline = time.monotonic() + seconds
        while True:
            message = json.loads(self.raw.recv(max(0, deadline - time.monotonic())))
            self.seen.append(message)
            if (not types or message["type"] in types) and where(message):
                return message

    def frame(self, seq):
        """The first frame at or past `seq`."""
        return self.next("frame", where=lambda frame: frame["seq"] >= seq)

    def command(self, seq, action):
        """The frame or the error that answers it."""
        self.send({"seq": seq, "action": action})
        return self.next("frame", "error", where=lambda m: m["type"] == "error" or m["seq"] > seq)


class Client:
    """Nobody, or with a token a player."""

    def __init__(self, url, player=None):
        self.url, self.player = url, player
        self.id = player and player["id"]
        self.headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
        self.http = httpx.Client(
            base_url=f"{url}/api/v1",
            headers=self.headers,
            timeout=PATIENCE,
            trust_env=False,
            # Loopback is plain HTTP, and loading certificates is slow.
            verify=False,
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def get(self, path, **params):
        return _body(self.http.get(path, params=params or None))

    def post(self, path, body=None):
        return _body(self.http.post(path, json=body or {}))

    def play(self, game, actions, seq=None):
        """Send actions in turn, from `seq` or else the latest event. Gives the last frame."""
        frame = self.get(f"/games/{game}")["frame"] if seq is None else {"seq": seq}
        for action in actions:
            frame = self.post(f"/games/{game}/commands", {"seq": frame["seq"], "action": action})
        return frame

    def socket(self, path, **options):
        return Socket(f"ws{self.url[4:]}/ws/v1{path}", self.headers, **options)

    def via(self, server):
        """The same player, through another server."""
        return Client(server.url, self.player)


def _body(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json() if response.content else None

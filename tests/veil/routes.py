"""Every route of the site, and a browser to read them with."""

import io
import itertools
import json
import re
import zipfile

import httpx
from django.urls import URLResolver, get_resolver

from games.engine.board import visible_board
from games.engine.cards import parse_deck
from games.engine.events import Dealt
from games.engine.game import begin
from tests.support.client import Socket
from tests.support.games import after
from tests.support.waiting import PATIENCE

PASSWORD = "quince-marmalade"


def content(reply):
    kind = reply.headers.get("Content-Type", "")
    if "png" in kind:
        return list(reply.headers.values())
    if "zip" in kind:
        archive = zipfile.ZipFile(io.BytesIO(reply.content))
        return [archive.read(name).decode() for name in archive.namelist()]
    if "ndjson" in kind:
        return [json.loads(line) for line in reply.content.splitlines()]
    return [reply.json() if "json" in kind else reply.text, *reply.headers.values()]


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield route
        elif route != "/admin/":
            yield from routes(pattern.url_patterns, route)


def paths(world):
    games, races = world.games, world.races
    choices = {"game_id": games, "first_id": games[:1], "second_id": games}
    choices |= {"race": races, "name": races, "player_id": [world.rival.id]}
    choices |= {"number": ["1"], "token_id": ["1"], "secret": ["x"]}
    choices |= {"season": ["current"], "league_id": [world.league]}
    # These are fixed text, whose examples of notation would count as finds.
    fixed = {"/api/v1/openapi.json", "/how-to-play", "/api", "/write-a-bot", "/rankfile-bot.py"}
    for route in set(routes()) - fixed:
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        for values in itertools.product(*(choices[name] for name in names)):
            yield re.sub(r"<[^>]+>", "{}", route).format(*values)
    for race in races:
        yield from (f"/games?race={race}", f"/api/v1/games?race={race}")
        yield f"/api/v1/export/games?race={race}&player={world.rival.id}"
    yield f"/api/v1/races?league={world.league}"


def boards(deck, actions):
    state = begin(Dealt(parse_deck(deck)))
    states = [state] + [state := after(state, action) for action in actions]
    return [json.loads(json.dumps(visible_board(state.position))) for state in states]


class Browser:
    """An account with a session, which plays through the API as the pages do."""

    def __init__(self, server, name=None):
        self.server, self.own = server, {}
        self.http = httpx.Client(
            base_url=server.url, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.http.get("/login")
        if name:
            self.post("/signup", data={"name": name, "password": PASSWORD, "again": PASSWORD})
            assert self.http.get("/account").status_code == 200

    def post(self, path, **body):
        return self.http.post(path, headers={"X-CSRFToken": self.http.cookies["csrftoken"]}, **body)

    def race(self, race, deck, actions):
        game = self.post(f"/api/v1/races/{race}/games").json()["id"]
        for seq, action in enumerate(actions):
            self.post(f"/api/v1/games/{game}/commands", json={"seq": seq, "action": action})
        self.own[game] = boards(deck, actions)
        return game

    def socket(self, path):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = self.server.url
        return Socket(f"ws{url[4:]}/ws/v1{path}", {"Cookie": cookie}, origin=url)

"""A search of every route, for every kind of veiled viewer, while two races are on.

The routes come from the URL configuration, so a new one is searched without being listed here.
"""

import html
import json
import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from games.engine.moves import MOVES
from games.services.play.reruns import EXAMPLE
from games.services.study.lesson import lesson
from tests.support.waiting import until
from tests.veil.routes import Browser, content, paths
from tests.winning import DEAL, LINE

WHY = {"fault": ["buried", "AS"], "goal": ["waste_home", "AS"], "gain": ["nothing"]}
MISTAKE = {"seq": 1, "played": "s", "better": ["w^"], "cost": 9, "point": 2, "why": WHY}

CARD = r"(?<![\w-])[A2-9TJQK][CDHS](?![\w-])|[A0-9JQK][♣♦♥♠]"
MOVE = r"(?:[a-jw]\^|[a-j]{2}\d{1,2}|[a-jw][a-j]|s)"
MOVES_IN_TEXT = rf"(?<!\w)(?:[a-jw]\^|{MOVE} {MOVE} {MOVE}(?!\w))|>{MOVE}<"
# Pictures and keys that are written into the templates, and so the same for every deal.
DECORATION = r'<[^<>]* data-(?:cards|piles)="[^"]*"[^<>]*>|<kbd>[^<]*</kbd>|"data:image/[^"]*"'
# The guided game's cards are the same for everyone, and come from no deal.
LESSON = json.loads(json.dumps(lesson()))
# Fields that hold no card, and still tell of the position.
TELLING = (
    "down",
    "hidden",
    "stock",
    "legal",
    "percent",
    "mistakes",
    "odds",
    "splits",
    "code",
    "cheers",
)
DATA_BLOCK = r'<script[^>]* type="application/json"[^>]*>(.*?)</script>'


def leaks(value, world, own):
    """What a reply gives away. `own` maps the viewer's games to the boards they have earned."""
    if isinstance(value, list):
        return [leak for item in value for leak in leaks(item, world, own)]
    if value == LESSON:
        return []
    if isinstance(value, dict):
        if value.get("id") == EXAMPLE and value["deal"] not in world.deals:
            return []
        if value.get("type") == "frame" and value["game"] in own:
            earned = own[value["game"]][value["seq"]]
            return [] if value["board"] in (earned, None) else ["a card of one's own game"]
        if "mine" in value and (earned := own.get(value["game"]["id"])):
            # A player's own table lists the moves that they have made, and no more.
            trail = [each for each in value["trail"] if each["board"] not in earned]
            value = value | {"moves": value["moves"][len(earned) - 1 :], "trail": trail}
        shape = [key for key in TELLING if value.get(key) is not None]
        return shape + leaks(list(value.values()), world, own)
    if not isinstance(value, str):
        return []
    found = [value] * (value in MOVES) + [deal for deal in world.deals if deal in value]
    found += leaks(
        [json.loads(block) for block in re.findall(DATA_BLOCK, value) if block], world, own
    )
    text = re.sub(DECORATION, "", re.sub(DATA_BLOCK, "", value))
    return found + re.findall(f"{CARD}|{MOVES_IN_TEXT}", text)


@pytest.fixture(scope="module")
def world(shared_server):
    server, rival = shared_server, shared_server.player("Rival")
    viewers = {name: Browser(server, name) for name in ("idle", "racer", "organiser", "peeker")}
    viewers["nobody"] = Browser(server)
    league = rival.post("/leagues", {"name": "Rivals", "dailies": True})["id"]
    friends = rival.post("/races", {"league": league})["race"]
    for name in ("racer", "organiser"):
        viewers[name].post(f"/api/v1/races/{friends}/join")
    rival.post(f"/races/{friends}/start")
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    rival.post("/races", {"title": "Club night", "starts_at": tomorrow, "listed": True})

    won = rival.post("/races/today/games")["id"]
    with rival.socket(f"/games/{won}") as socket:
        for seq, move in enumerate(LINE):
            socket.command(seq, move)
    record = f'[Deal "{DEAL}"] {" ".join(LINE[:-1])}'
    games = [
        won,
        rival.post("/races/today/games")["id"],
        rival.post(f"/games/{won}/forks", {"seq": 40})["id"],
        rival.http.post("/records", content=record).json()["id"],
        rival.post("/games", {"deal": DEAL})["id"],
    ]
    until(lambda: "lost_from" in rival.get(f"/games/{won}/review"))
    until(lambda: rival.get(f"/races/{friends}")["state"] == "open")
    friendly = rival.post(f"/races/{friends}/games")["id"]
    rival.play(friendly, ["s", "s", "resign"])

    secrets = server.shell(
        "import json; from games.models import *;"
        "Player.objects.filter(name='organiser').update(is_staff=True, is_superuser=True);"
        # Working these out would take longer than the whole search.
        "from games.solver.findings import COACH_VERSION as VERSION;"
        "Analysis.objects.bulk_create(Analysis(game=game, version=VERSION,"
        f" mistakes=[{MISTAKE!r}]) for game in Game.objects.all());"
        "print(json.dumps({race.id: [race.deal, race.deck] for race in Race.objects.all()}))"
    )
    secrets, today = json.loads(secrets), rival.get("/races/today")["race"]
    games.append(viewers["racer"].race(today, secrets[today][1], LINE[:12]))
    viewers["racer"].race(friends, secrets[friends][1], ["s"])
    viewers["organiser"].race(friends, secrets[friends][1], [])
    viewers["peeker"].post("/api/v1/races/today/peek")
    viewers["peeker"].post(f"/api/v1/games/{games[1]}/cheers", json={"cheer": "wow"})
    for race in (today, friends):
        until(lambda race=race: "splits" in rival.get(f"/races/{race}/report"))
    assert rival.get(f"/races/{friends}/odds")["odds"]
    return SimpleNamespace(
        server=server,
        rival=rival,
        league=league,
        today=today,
        viewers=viewers,
        deals=[deal for deal, _ in secrets.values()],
        games=games,
        races=[race for race in secrets if race != friends],
        friends=(friends, friendly),
    )


def search(world, name):
    """Where something was found, and what."""
    viewer, found = world.viewers[name], {}
    if name in ("racer", "organiser"):
        # Only its entrants are veiled in a friends' race that has been dealt.
        race, game = world.friends
        more = {"games": [*world.games, game], "races": [*world.races, race]}
        world = SimpleNamespace(**vars(world) | more)

    def look(where, value):
        if finds := leaks(value, world, viewer.own):
            found[where] = set(finds)

    waiting, seen = {*paths(world), "/admin/"}, set()
    if (me := viewer.http.get("/api/v1/players/me")).is_success:
        # One's own profile has habits, which are made of analyses.
        waiting.add(f"/players/{me.json()['id']}")
    while waiting - seen:
        seen.add(path := min(waiting - seen))
        reply = viewer.http.get(path)
        assert reply.status_code < 500, path
        look(path, content(reply))
        if path.startswith("/admin/") and reply.status_code == 200:
            links = map(html.unescape, re.findall(r'href="(/admin/games/[^"]*)"', reply.text))
            # Every list, a game's events, and a sample of the events' own pages.
            waiting |= {
                link for link in links if not re.search(r"event/\d*[1-9]/|_changelist", link)
            }
    assert name != "organiser" or any("gameevent/?game=" in path for path in seen)

    for game in set(world.games) - set(viewer.own):
        fork, command = {"seq": 1, "moves": ["s"]}, {"seq": 0, "action": "ab"}
        for route, body in [("forks", fork), ("commands", command)]:
            reply = viewer.post(f"/api/v1/games/{game}/{route}", json=body)
            look(f"{route} of {game}", content(reply))

    topics = [
        "/lobby",
        "/lobby/room",
        "/lobby/tiles",
        *(f"/races/{r}/boards" for r in world.races),
        *(f"/races/{r}/top/10" for r in world.races),
        *(f"/races/{r}/beside/{id}" for r in world.races for id in world.games),
        *(f"/games/{id}{query}" for id in world.games for query in ("", "?chance=1&commentary=1")),
        *(f"/races/{r}" for r in world.races),
    ]
    sockets = {topic: viewer.socket(topic) for topic in topics}
    for socket in sockets.values():
        socket.next("clock", "error")
    moving, boards = world.games[1], sockets[f"/races/{world.today}/boards"]
    for game in [*world.games, moving]:
        boards.send({"watch": [game]})
        boards.next("clock")
    seq = world.rival.play(moving, ["s", "s", "undo"])["seq"]
    sockets[f"/games/{moving}"].frame(seq)
    boards.frame(seq)
    # Once someone who may see it has the chance, it has gone to everyone who will get it.
    with world.rival.socket(f"/games/{moving}?chance=1") as allowed:
        allowed.next("chance", where=lambda message: message["seq"] == seq)
    for race in {world.today, world.friends[0]} & set(world.races):
        with world.rival.socket(f"/races/{race}/boards") as allowed:
            allowed.next("commentary")
    for topic, socket in sockets.items():
        if re.search("chance|boards", topic) and "error" not in socket.seen[-1]:
            socket.send({"type": "ping"})
            socket.next("clock")
    for topic in ("/lobby", "/lobby/room"):
        sockets[topic].next(
            "lobby",
            where=lambda m: any((g["id"], g["frame"]["seq"]) == (moving, seq) for g in m["games"]),
        )
    for topic, socket in sockets.items():
        with socket:
            look(f"socket {topic}", socket.seen)
    return found


@pytest.mark.parametrize("viewer", ["nobody", "idle", "racer", "organiser"])
def test_someone_who_can_still_be_ranked_finds_no_card_move_or_deal_number(world, viewer):
    assert search(world, viewer) == {}


def test_the_same_search_finds_cards_for_someone_who_peeked_but_still_no_deal_number(world):
    found, won = search(world, "peeker"), world.games[0]
    assert {
        f"/games/{won}",
        f"/api/v1/games/{won}/frames",
        f"/api/v1/games/{won}/analysis",
        f"/api/v1/games/{world.games[1]}/hint",
        "/api/v1/games",
        f"socket /games/{won}",
        "socket /lobby",
        f"socket /races/{world.today}/boards",
        f"/api/v1/races/{world.today}/report",
        f"/api/v1/games/{won}/cheers",
    } <= set(found)
    assert "percent" in found[f"/api/v1/games/{won}/chances"]
    assert "percent" in found[f"socket /games/{world.games[1]}?chance=1&commentary=1"]
    assert "percent" in found["socket /lobby/room"]
    assert "percent" not in found["socket /lobby"]
    assert not {find for finds in found.values() for find in finds} & set(world.deals)


def test_a_picture_is_drawn_from_no_card(world):
    """Its pixels cannot be searched, so the drawing is."""
    drawings = world.server.shell(
        "from django.test import Client;"
        "from games.runtime import workers; drawn = [];"
        "workers.REPORTS.run = lambda _, svg: drawn.append(svg) or b'';"
        f"paths = {[f'/games/{id}' for id in world.games]!r};"
        "[Client().get(f'{path}/preview.png') for path in [*paths, '/races/today']];"
        "print(*drawn)"
    )
    assert drawings.count("<svg") >= 5
    assert leaks(re.sub(r'<path d="[^"]*"', "", drawings), world, {}) == []

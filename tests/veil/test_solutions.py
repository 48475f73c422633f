"""The same search, as someone whose game has ended, for an open race's deck or a winning line."""

import json
import re
from types import SimpleNamespace

from games.engine.deals import deck_of
from tests.support.waiting import until
from tests.veil.routes import Browser, content, paths
from tests.winning import DEAL, LINE

DECK = deck_of(DEAL)
# Nobody in this race gets this far, so only a deck or a line can show these, in order.
UNSEEN_CARDS = r"\W+".join(DECK[-6:])
MANY_MOVES = r"(?:(?<![\w^])(?:[a-jw]\^|[a-jw][a-j]\d*|s)[\"', ]+){20}"


def _search(server, viewer, world):
    found = {}
    # The guided game's line belongs to no deal, and a new server's replay is of a public one.
    assert viewer.http.get("/watch/replay").json()["deal"] == "1"
    for path in sorted(set(paths(world)) - {"/learn", "/watch/replay"}):
        text = json.dumps(content(viewer.http.get(path))).replace("\\", "")
        for what, pattern in (("deck", UNSEEN_CARDS), ("line", MANY_MOVES), ("deal", DEAL)):
            if re.search(pattern, text):
                found.setdefault(what, set()).add(path)
    return found


def test_no_route_gives_the_deck_or_a_winning_line_until_the_race_closes(server):
    viewer, rival = Browser(server, "Ada"), server.player("Rival")
    today, league = rival.get("/races/today")["race"], rival.post("/leagues", {"name": "Us"})["id"]
    own = viewer.race(today, " ".join(DECK), [*LINE[:4], "resign"])
    theirs = rival.post("/races/today/games")["id"]
    rival.play(theirs, [*LINE[:2], "resign"])
    fork = viewer.post(f"/api/v1/games/{own}/forks", json={"seq": 2}).json()["id"]
    imported = viewer.post("/api/v1/records", content=f'[Deal "{DEAL}"] s').json()["id"]
    for game in (own, theirs, imported):
        for part, field in (("review", "lost_from"), ("analysis", "mistakes")):
            until(lambda path=f"/games/{game}/{part}", field=field: field in rival.get(path))
    games = [own, theirs, fork, imported]
    world = SimpleNamespace(games=games, races=[today], rival=rival, league=league)
    assert _search(server, viewer, world) == {}

    server.shell(
        "from games.models import Race; from games.store.races.superseding import supersede;"
        "from django.db import transaction;"
        f"transaction.atomic()(supersede)(Race.objects.get(id={today!r}))"
    )
    until(lambda: rival.get(f"/races/{today}-a")["state"] == "closed")
    world.races = [f"{today}-a"]
    found = _search(server, viewer, world)
    records = {f"/api/v1/games/{own}/record", "/api/v1/export/games", "/account/games.zip"}
    assert records <= found["deck"]
    assert f"/api/v1/games/{own}/review" in found["line"]

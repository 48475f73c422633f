"""The busiest pages cost the same however many games there are."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services.play import practice
from games.services.races import entering, friends, lifecycle
from tests.pages.browsing import browser
from tests.support import seed
from tests.support.acting import guest, race_to

PAGES = ["/", "/races/today", "/players/{id}", "/games", "/races"]


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return [query["sql"] for query in captured]


def add_games(daily, ada, rounds):
    for number in rounds:
        entering.enter(guest(f"Rival {number}"), daily)
        entering.enter(
            ada, lifecycle.settle(seed.daily(daily.day - timedelta(days=number), str(number)))
        )
        practice.start(ada, str(number))
        friends.create(ada)


@pytest.fixture
def ada(daily):
    ada = guest()
    race_to(ada, daily, 2)
    add_games(daily, ada, [1])
    return ada


def test_pages_make_a_fixed_number_of_queries(daily, ada):
    client = browser(ada)
    client.get("/")

    def counts():
        return {path: len(queries(client, path.format(id=ada.id))) for path in PAGES}

    few = counts()
    add_games(daily, ada, range(2, 40))
    assert counts() == few


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
@pytest.mark.parametrize("path", PAGES[:3])
def test_pages_reach_games_only_through_their_player_or_race(ada, path):
    steps = []
    for client in (browser(), browser(ada)):
        for sql in queries(client, path.format(id=ada.id)):
            if sql.startswith("SELECT"):
                plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")
                steps += [step for *_, step in plan if step.startswith(("SCAN", "SEARCH"))]
    assert any("games_game" in step for step in steps)
    assert [step for step in steps if step.startswith("SCAN") or "game_by_status" in step] == []

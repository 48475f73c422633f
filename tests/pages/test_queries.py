"""The busiest pages cost the same however many games and players there are."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.messages.requests import NewLeague, NewRace
from games.services.leagues import leagues
from games.services.play import practice
from games.services.races import entering, friends, lifecycle
from tests.pages.browsing import browser
from tests.support import seed
from tests.support.acting import guest, race_to

INDEXED = [
    "/",
    "/races/today",
    "/races/today/figures",
    "/players/{id}",
    "/seasons/current",
    "/leagues/{league}",
]
PAGES = [*INDEXED, "/games", "/races", "/leagues", "/leagues/{league}/table.csv"]


def queries(client, path):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return [query["sql"] for query in captured]


def filled(path, ada):
    return path.format(id=ada.id, league=leagues.of(ada.id).last().id)


def add_games(daily, ada, rounds):
    for number in rounds:
        rival, league = guest(f"Rival {number}"), leagues.of(ada.id).last()
        leagues.join(rival, league)
        entering.enter(rival, daily)
        with time_machine.travel(timezone.now() - timedelta(days=number)):
            earlier = seed.daily(timezone.localdate())
            race_to(ada, earlier, 0)
            race_to(rival, earlier, 0)
        lifecycle.settled(earlier.id)
        practice.start(ada, str(number))
        friends.create(ada, NewRace(league=league.id))
        leagues.create(ada, NewLeague(name=f"League {number}"))


@pytest.fixture
def daily(clock):
    """Late in a month, so that its season can grow."""
    clock.shift(timedelta(days=24))
    return seed.daily(timezone.localdate())


@pytest.fixture
def ada(daily):
    ada = guest()
    leagues.create(ada, NewLeague(name="The office", dailies=True))
    race_to(ada, daily, 2)
    add_games(daily, ada, [1])
    return ada


def test_pages_make_a_fixed_number_of_queries(daily, ada):
    client = browser(ada)
    client.get("/")

    def counts():
        return {path: len(queries(client, filled(path, ada))) for path in PAGES}

    few = counts()
    add_games(daily, ada, range(2, 15))
    assert counts() == few


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
@pytest.mark.parametrize("path", INDEXED)
def test_pages_reach_rows_only_through_an_index(ada, path):
    steps = []
    for client in (browser(), browser(ada)):
        for sql in queries(client, filled(path, ada)):
            if sql.startswith("SELECT"):
                plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")
                steps += [step for *_, step in plan if step.startswith(("SCAN", "SEARCH"))]
    assert any("games_game" in step or "season_table" in step for step in steps)
    assert [step for step in steps if step.startswith("SCAN") or "game_by_status" in step] == []

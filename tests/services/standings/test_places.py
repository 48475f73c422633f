"""Every view of a race gives the places and points that counting by hand gives."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.messages.requests import NewLeague
from games.models import Game
from games.services.leagues import leagues, seasons, tables
from games.services.races import entering, lifecycle
from games.services.standings import standings
from games.services.standings.field import Field
from games.store.races import results
from tests.support import seed
from tests.support.acting import guest


def _first_rows(race_id):
    return standings._rows(standings.counted(race_id))[: standings.TOP]


def _pages(page):
    rows, cursor = [], ""
    while cursor is not None:
        shown = page(cursor)
        rows, cursor = rows + shown["rows"], shown["next"]
    return rows


def _by_player(rows, field="place"):
    assert len({row["player"]["id"] for row in rows}) == len(rows)
    return {row["player"]["id"]: row[field] for row in rows}


def _counted(keys):
    return {id: 1 + sum(other < key for other in keys.values()) for id, key in keys.items()}


@pytest.mark.parametrize("seed_number", range(8))
def test_results_standings_and_tables_agree_on_places(clock, monkeypatch, seed_number):
    random = Random(seed_number)
    # Small pages and few scores, so that ties and bots fall across the pages' edges.
    monkeypatch.setattr(standings, "TOP", random.randint(2, 5))
    # The real one would stay compiled for pages of this size.
    monkeypatch.setattr(standings, "_top", _first_rows)
    monkeypatch.setattr(tables, "PAGE_SIZE", random.randint(2, 5))
    race, owner = seed.daily(timezone.localdate()), guest()
    league = leagues.create(owner, NewLeague(name="All", dailies=True))
    people, bots = {}, {}
    for _ in range(random.randint(6, 14)):
        who = guest(bot=random.random() < 0.3)
        leagues.join(who, league)
        home, ms = random.choice([1, 2, 104]), random.choice([1000, 2000])
        scored = {
            "best_home": home,
            "best_ms": ms,
            "status": "resigned",
            "deadline": None,
            "seq": 2,
        }
        Game.objects.filter(id=entering.enter(who, race)[0].id).update(**scored)
        (bots if who.player.bot else people)[who.id] = (-home, ms)

    places = _counted(people) | dict.fromkeys(bots)
    live = Field(race.id)
    live.take(live.read(None, []))
    paged = _pages(lambda cursor: standings.page(race, None, cursor))
    assert _by_player(live.top(100)) == _by_player(paged) == places
    assert _by_player([standings.row_of(race, id) for id in places]) == places
    assert _by_player(list(standings.everyone(race))) == places
    worth = {row["player"]["id"]: standings.points_of(race, row) for row in paged}

    clock.shift(timedelta(days=1))
    stored = results.stored(lifecycle.settled(race.id))
    assert {id: score.place for id, score in stored.items()} == _counted(people) | _counted(bots)
    assert {id: score.points for id, score in stored.items()} == worth
    whole = leagues.tally(owner, leagues.find(league.id))
    for field, page in (
        (people, lambda cursor: seasons.page("2027-01", None, cursor)),
        (bots, lambda cursor: seasons.page("2027-01", None, cursor, bots=True)),
        (people, lambda cursor: tables.page(whole, None, cursor)),
    ):
        assert _by_player(_pages(page)) == _counted({id: -worth[id] for id in field})
    own_rows = [seasons.row_of("2027-01", id) for id in people]
    assert _by_player(own_rows) == _counted({id: -worth[id] for id in people})

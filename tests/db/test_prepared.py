"""A query that is compiled once gives what Django gives when it builds it afresh."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.db.prepared import prepared
from games.models import Game, Player
from games.services.races import entering
from tests.support.acting import guest


def games(race_id, players):
    found = Game.objects.filter(race=race_id, player__in=players, status="playing")
    return found.order_by("id")


def whole(race_id, players):
    return games(race_id, players).select_related("player").defer("track")


def columns(race_id, players):
    return games(race_id, players).values_list("player__name", "ranked", "started_at", "track")


@pytest.fixture
def players(daily):
    return [entering.enter(guest(f"Player {n}"), daily)[0].player_id for n in range(7)]


def test_each_call_has_its_own_ids_however_many(daily, players):
    run = prepared(columns)
    for first in range(len(players)):
        for last in range(first, len(players) + 1):
            ids = players[first:last]
            assert run(daily.id, set(ids)) == list(columns(daily.id, ids))
            assert len(run(daily.id, ids)) == len(ids)
    for text in ("<Argument_(0,)>", "<Argument_(1, 0)>", "playing", "' OR 1=1 --", "%s"):
        assert run(text, players[:1]) == run(daily.id, [text]) == []


def test_rows_are_read_anew_with_what_they_join(daily, players, django_assert_num_queries):
    run = prepared(whole)
    run(daily.id, players[:1])
    Game.objects.update(home=3)
    with django_assert_num_queries(1):
        (game,) = run(daily.id, players[1:2])
        assert (game.player.name, game.home) == ("Player 1", 3)
    assert game.get_deferred_fields() == {"track"}


def test_each_thread_uses_its_own_connection(daily, players):
    run = prepared(whole)

    def whose(player):
        try:
            return {run(daily.id, [player])[0].player_id for _ in range(20)}
        finally:
            connection.close()

    whose(players[0])
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(whose, players)) == [{player} for player in players]


@pytest.mark.parametrize(
    "build",
    [
        lambda name: Player.objects.filter(name__startswith=name),
        lambda name: Player.objects.filter(name__contains=name, id=name),
        lambda name: Player.objects.filter(name=name.lower()),
        lambda name: Player.objects.filter(name=f"{name} 2"),
        lambda name: Player.objects.filter(name=name[:3]),
        lambda name: Player.objects.none() if len(name) > 12 else Player.objects.filter(name=name),
    ],
)
def test_a_query_that_alters_or_drops_an_argument_raises(db, build):
    with pytest.raises(TypeError, match="exactly"):
        prepared(build)("Ada")

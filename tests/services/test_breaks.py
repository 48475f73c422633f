"""The time shown for a game with no limit leaves long breaks out."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.models import Game
from games.services.play import practice, watch
from games.services.races import entering, lifecycle, timeouts
from games.services.study import records
from tests.support import seed
from tests.support.acting import act, assert_verified, guest
from tests.winning import LINE


def test_a_game_picked_up_after_five_days_shows_only_the_time_played(clock, client):
    ada = guest()
    game = practice.start(ada, "7")
    for seconds, action in [(37, "s"), (5 * 86400, "s"), (300, "s"), (301, "resign")]:
        clock.shift(timedelta(seconds=seconds))
        act(game, [action])
        assert game.shown_ms == (37_000 if game.seq < 3 else 337_000)
    frames = watch.frames(ada, game, veiled=False)["frames"]
    assert [frame.get("away_ms") for frame in frames[1:]] == [None, *[432_000_000] * 2, 432_301_000]
    assert frames[-1]["elapsed_ms"] == 432_638_000
    assert practice.fork(ada, game, 2).shown_ms == 37_000
    for path in ("/games", f"/players/{ada.id}", "/deals/7"):
        assert "5:37" in client.get(path).text
    assert_verified()

    Game.objects.update(away_ms=0)
    migration = import_module("games.migrations.0009_fill_time_away")
    migration.fill(apps, SimpleNamespace(connection=connection))
    assert_verified()


def test_a_ranked_game_has_no_breaks(clock):
    game, _ = entering.enter(guest(), seed.daily(timezone.localdate()))
    clock.shift(600)
    act(game, LINE[:2])
    assert (game.shown_ms, game.away_ms) == (600_000, 0)


@pytest.mark.parametrize("ending", ["resign", "timeout"])
def test_a_ranked_games_long_think_is_no_break_once_it_is_imported(clock, ending):
    ada = guest()
    game = entering.enter(ada, race := seed.daily(timezone.localdate()))[0]
    clock.shift(310)
    act(game, ["s", "resign"] if ending == "resign" else ["s"])
    clock.shift(86400)
    timeouts.store_overdue(), lifecycle.settled(race.id)
    game = watch.settled(game.id)
    text = records.export(game, ada.id)
    imported = records.import_(ada, text.encode())
    assert imported.shown_ms == (310_000 if ending == "resign" else game.elapsed_ms)
    assert records.export(imported, ada.id) == text
    assert_verified()

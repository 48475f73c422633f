"""Which games the export holds, and that they replay."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.cards import parse_deck
from games.engine.errors import RateLimited
from games.engine.events import Dealt
from games.engine.game import begin
from games.services.play import practice, watch
from games.services.races import lifecycle
from games.services.study import archive
from games.services.visitors import Visitor
from tests.support import seed
from tests.support.acting import act, guest, race_to
from tests.support.games import after
from tests.winning import DEAL, FINISH_AT, LINE


def lines(visitor, race=None, player=None, since=None):
    data = b"".join(archive.export(visitor, race, player, since))
    return [json.loads(line) for line in data.splitlines()]


def ids(*arguments, **filters):
    return [line["id"] for line in lines(*arguments, **filters)]


def test_a_line_is_the_game_without_its_frame_and_replays_to_its_result(clock):
    ada = guest()
    for actions in ([*LINE[:FINISH_AT], "finish"], ["s", "undo", "resign"]):
        game = practice.start(ada, DEAL)
        clock.shift(2)
        act(game, actions)
    won, resigned = lines(Visitor())
    assert (resigned["actions"], resigned["elapsed_ms"]) == (["s", "undo", "resign"], [2000] * 3)
    for line, status in [(won, "won"), (resigned, "resigned")]:
        state = after(begin(Dealt(parse_deck(line.pop("deck")))), *line.pop("actions"))
        assert state.status == line.pop("status") == status
        assert len(line.pop("elapsed_ms")) == state.seq
        shown = watch.show(watch.settled(line["id"]), None)
        assert line | {"frame": shown["frame"]} == shown


def test_it_holds_the_ended_games_whose_race_has_closed(clock):
    ada, rival, daily = guest(), guest("Rival"), seed.daily(timezone.localdate())

    def ended(game):
        clock.shift(1)
        return act(game, ["resign"]).id

    public, own = (ended(practice.start(ada, "7", listed=listed)) for listed in (True, False))
    practice.start(ada, "7")
    since, raced = timezone.now(), race_to(ada, daily, 2).id
    assert ids(Visitor()) == ids(rival) == ids(rival, player=ada.player) == [public]
    assert ids(ada) == [public, own]
    assert ids(ada, player=rival.player) == []

    clock.shift(timedelta(days=1))
    lifecycle.settle_all()
    assert ids(ada, race=daily) == ids(ada, since=since) == [raced]
    assert [(line["id"], line["deal"]) for line in lines(Visitor())] == [
        (public, "7"),
        (raced, DEAL),
    ]


def test_games_of_one_instant_each_come_once_across_queries_and_parts(clock, monkeypatch):
    monkeypatch.setattr(archive, "_GAMES_A_QUERY", 3)
    monkeypatch.setattr(archive, "_EVENTS_A_PART", 4)
    ada = guest()
    games = [act(practice.start(ada, "7"), ["resign"]).id for _ in range(7)]
    assert sorted(ids(ada)) == sorted(games)


def test_exports_are_limited_with_a_token_and_without(db, settings):
    settings.RANKFILE_RATE_LIMITS = True
    for visitor in (guest(), Visitor(None, "exporter")):
        for _ in range(30):
            archive.export(visitor, None, None, None)
        with pytest.raises(RateLimited, match="Too many exports"):
            archive.export(visitor, None, None, None)

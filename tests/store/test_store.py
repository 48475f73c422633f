import asyncio
from datetime import UTC, datetime

import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from hypothesis import given, settings

from games.engine.errors import Stale
from games.engine.events import Command, Event
from games.engine.game import evolve, fold
from games.models import Game, GameEvent
from games.services.play import commands, practice
from games.services.players import organiser, statistics
from games.services.standings import standings
from games.store.games import append, cache, codec, load, writer
from games.store.games.audit import audit
from tests.support.acting import act, guest, race_to
from tests.support.games import states, walks
from tests.winning import DEAL, FINISH_AT, LINE

pytestmark = pytest.mark.django_db(transaction=True)


def turn_stock(folded):
    event = Event(folded.state.seq + 1, "s", 0, "s")
    after = folded._replace(state=evolve(folded.state, event))
    return append.Append(folded.state, [event], after, datetime.now(UTC))


@settings(max_examples=15)
@given(walks(most=25))
def test_folding_the_stored_events_gives_the_live_state(walk):
    deal, actions = walk
    game = act(practice.start(guest(), deal), actions)
    stored = fold(*load.history(game.id))
    assert stored == cache.get(game.id).state
    assert stored.position == states(deal, actions)[-1].position
    assert (game.seq, game.status, game.home) == (stored.seq, stored.status, stored.position.home)


def test_the_cache_holds_a_race_of_2000_to_its_last_move():
    won = cache.get(act(practice.start(guest(), DEAL), LINE).id)
    field = [won._replace(id=f"entrant-{number}") for number in range(2000)]
    for game in field:
        cache.put(game)
    assert sum(cache.get(game.id) is game for game in field) == 2000


def test_events_are_stored_in_format_1():
    game = act(practice.start(guest(), DEAL), ["s", "undo", *LINE[:FINISH_AT], "finish"])
    rows = list(game.events.order_by("seq").values_list("kind", "payload"))
    for _, payload in rows:
        payload.pop("ms", None), payload.pop("deck", None)
    assert rows[:3] == [
        ("deal", {"v": 1, "limit_ms": None, "undo_reveals": True}),
        ("move", {"v": 1, "move": "s"}),
        ("undo", {"v": 1}),
    ]
    assert rows[FINISH_AT + 3] == ("move", {"v": 1, "move": LINE[FINISH_AT], "command": "finish"})
    assert rows[-1] == ("move", {"v": 1, "move": LINE[-1], "command": None})


def test_an_event_of_a_newer_format_is_not_guessed_at():
    with pytest.raises(ValueError, match="Upgrade Rankfile"):
        codec.decode(1, "move", {"v": 2, "ms": 0, "move": "s"})


def test_waiting_appends_share_a_commit_and_a_conflict_fails_only_its_own(monkeypatch):
    ada = guest()
    games = [load.refresh(practice.start(ada).id) for _ in range(8)]
    sizes = []
    monkeypatch.setattr(
        writer, "commit", lambda some: (sizes.append(len(some)), append.commit(some))
    )

    async def all_at_once():
        appends = [writer.append(turn_stock(game)) for game in [*games, games[3]]]
        return await asyncio.gather(*appends, return_exceptions=True)

    outcomes = async_to_sync(all_at_once)()
    assert sizes[0] == 9
    assert [type(outcome) for outcome in outcomes] == [type(None)] * 8 + [writer.SeqTaken]
    assert GameEvent.objects.filter(seq=1).count() == Game.objects.filter(seq=1).count() == 8


def test_a_command_is_judged_on_what_another_process_stored():
    behind = load.refresh(practice.start(guest(), DEAL).id)
    append.commit([turn_stock(behind)])
    submit = async_to_sync(commands.submit)

    assert submit(behind, Command(0, "s")).repeat
    with pytest.raises(Stale):
        submit(behind, Command(0, "ab13"))
    assert submit(behind, Command(1, "s")).state.seq == 2


def test_rebuild_restores_standings_and_statistics_voids_included(daily, capsys):
    visitors = [guest(f"P{index}") for index in range(4)]
    games = [race_to(who, daily, cards) for who, cards in zip(visitors, [104, 30, 9], strict=False)]
    race_to(visitors[3], daily, 5, resign=False)
    race_to(visitors[2], daily, 50)
    organiser.set_voided(games[1], voided=True)

    def figures():
        return standings.top(daily), [statistics.of(who.player) for who in visitors]

    before, rows = figures(), list(Game.objects.order_by("id").values())
    call_command("verify")
    Game.objects.update(
        status="won", seq=0, home=1, best_home=1, best_ms=1, track=[], ranked=True, voided=False
    )
    Game.objects.update(deadline=None, elapsed_ms=1, moved_at=datetime.now(UTC))
    assert figures() != before
    with pytest.raises(CommandError, match="5 of 5 games differ"):
        call_command("verify")
    assert f"Game {games[0].id}: wrong seq" in capsys.readouterr().out

    call_command("rebuild")
    call_command("verify")
    assert figures() == before
    assert list(Game.objects.order_by("id").values()) == rows


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda event: event.delete(), "event 2 is missing"),
        (lambda event: event.update(payload={"v": 1, "ms": 0, "move": "ab9"}), "breaks the rules"),
        (lambda event: event.update(payload={"v": 1, "ms": -5, "move": "s"}), "impossible time"),
    ],
)
def test_verify_names_a_damaged_event(damage, finding):
    game = act(practice.start(guest()), ["s", "s", "s"])
    damage(game.events.filter(seq=2))
    assert finding in next(audit(repair=False)).broken
    with pytest.raises(CommandError, match="broken events"):
        call_command("rebuild")

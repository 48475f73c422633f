from random import Random

import pytest

from benchmarks.styles import casual_line
from games.engine.deals import deck_of
from games.engine.errors import Conflict, Malformed, Veiled
from games.engine.moves import NOTATION
from games.engine.position import deal
from games.services.broadcast import odds
from games.services.play import watch
from games.services.races import entering, lifecycle
from games.services.visitors import Visitor
from tests.broadcast.truth import is_true
from tests.solver.test_coach import reshuffled
from tests.support import seed
from tests.support.acting import act, dealt, guest
from tests.winning import DEAL, LINE


def run(clock, lines, **settings):
    """A race whose players make ten moves every ten seconds. Gives it and its games."""
    people = [guest(f"P{at}") for at in range(len(lines))]
    race = dealt(clock, *people, **settings)
    games = [race.games.get(player=each.id) for each in people]
    for start in range(0, max(map(len, lines)), 10):
        clock.shift(10)
        for game, line in zip(games, lines, strict=True):
            act(game, line[start : start + 10])
    return lifecycle.settled(race.id), games


def spectator(race):
    entering.peek(visitor := guest("Spectator"), race)
    return visitor


def percents(race, games, visitor, elapsed_ms=None):
    found = {it["game"]: it["percent"] for it in odds.at(visitor, race, elapsed_ms)["odds"]}
    return [found[game.id] for game in games]


def test_odds_go_by_the_veil_and_are_for_people_on_one_clock(clock):
    race, games = run(clock, [LINE[:40], LINE[:20], ["s", "resign"]], bot=True)
    for veiled in (Visitor(), Visitor(games[0].player)):
        with pytest.raises(Veiled):
            odds.at(veiled, race, None)
        with pytest.raises(Veiled):
            odds.history(veiled, race)
    done = Visitor(games[2].player)
    assert len(odds.at(done, race, None)["odds"]) == 3
    ahead, behind, out = percents(race, games, done)
    assert (ahead > behind, out, abs(ahead + behind - 100) <= 1) == (True, 0, True)
    assert percents(race, games, done, 0) == [33, 33, 33]
    with pytest.raises(Malformed):
        odds.at(done, race, -1)
    daily = seed.daily(race.created_at.date())
    with pytest.raises(Conflict):
        odds.at(spectator(daily), daily, None)


def test_no_later_move_and_no_face_down_card_changes_the_odds(clock, monkeypatch):
    lines = [LINE[:40], LINE[:25], LINE[:3]]
    race, games = run(clock, lines)
    watching = spectator(race)
    then = percents(race, games, watching)
    clock.shift(10)
    act(games[1], LINE[25:120])
    act(games[0], ["resign"])
    assert percents(race, games, watching, 40_000) == then != percents(race, games, watching)

    other_deck = reshuffled(deck_of(DEAL), LINE[:40])
    assert other_deck != deck_of(DEAL)
    monkeypatch.setattr("games.services.deals.deck_of", lambda _: other_deck)
    twin, games = run(clock, lines)
    assert twin.deck != race.deck
    assert percents(twin, games, spectator(twin)) == then


def test_a_latecomer_has_no_odds_until_they_join(clock):
    race, _ = run(clock, [LINE[:20], LINE[:20]])
    entering.enter(guest("Late"), race)
    watching = spectator(race)
    assert [len(odds.at(watching, race, ms)["odds"]) for ms in (15_000, 20_000, None)] == [2, 3, 3]


def test_every_remark_is_true_of_the_frames_and_the_history_ends_with_the_winner(clock):
    casual = (casual_line(deal(deck_of(DEAL)), Random(seed)) for seed in range(2))
    lines = [LINE, *([*(NOTATION[it] for it in line[:200]), "resign"] for line in casual)]
    race, games = run(clock, [*lines, ["s"] * 30 + ["resign"]])
    frames = {it.id: watch.frames(Visitor(), it, veiled=False)["frames"] for it in games}
    remarks = odds.latest(race).remarks
    wanted = {"won", "resigned", "buried", "column_emptied", "favourite", "stock_out", "clear_run"}
    assert {remark["code"] for remark in remarks} >= wanted
    assert remarks == sorted(remarks, key=lambda remark: remark["elapsed_ms"])
    for remark in remarks:
        assert is_true(
            remark, frames[remark["game"]], lambda ms: odds.at(Visitor(), race, ms)["odds"]
        )

    history = odds.history(Visitor(), race)
    courses = {each["game"]: each["percents"] for each in history["odds"]}
    assert [(courses[it.id][0], courses[it.id][-1]) for it in games] == [(25, 100), *[(25, 0)] * 3]
    assert [courses[it.id][40] for it in games] == percents(
        race, games, Visitor(), history["elapsed_ms"][40]
    )

"""The referee's verdicts become rulings, and an open race gives no solution away."""

from datetime import timedelta
from functools import cache
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from benchmarks.styles import casual_line
from games.engine.deals import deck_of
from games.engine.errors import Conflict
from games.engine.moves import NOTATION
from games.engine.position import deal
from games.models import Game, Mark, Verdict
from games.referee import holders
from games.runtime import workers
from games.services.jobs import refereeing
from games.services.leagues import seasons
from games.services.play import practice, watch
from games.services.players import merging, organiser, statistics
from games.services.races import entering, lifecycle
from games.services.standings import ghosts, standings
from games.services.study import records
from tests.support import seed
from tests.support.acting import act, assert_verified, dealt, guest
from tests.winning import DEAL, LINE

_line_holders = cache(lambda deck, stored: holders.line_holders(deck, stored))


@pytest.fixture
def race(clock, monkeypatch):
    monkeypatch.setattr(workers.REFEREE, "run", lambda work, *args: work(*args))
    monkeypatch.setattr(
        refereeing, "line_holders", lambda deck, line: _line_holders(deck, (*line,))
    )
    return seed.daily(timezone.localdate())


def own_line(number):
    """A casual player's win."""
    return _wins()[number]


@cache
def _wins():
    lines = (casual_line(deal(deck_of(DEAL)), Random(number)) for number in range(40))
    named = [[NOTATION[move] for move in line] for line in lines]
    return [line for line in named if sum(move.endswith("^") for move in line) == 104]


def play(clock, game, line, seconds=2):
    """At a person's pace, a few moves at a time."""
    for at in range(0, len(line), 5):
        clock.shift(5 * seconds)
        act(game, line[at : at + 5])
    return game


def run(clock, who, race, line, seconds=2):
    return play(clock, entering.enter(who, race)[0], line, seconds)


def referee(race, *games):
    for _ in range(3):
        list(refereeing.take_turn(race.id))
    assert_verified()
    return [Game.objects.get(id=game.id).set_aside for game in games]


def close(clock, race):
    clock.shift(timedelta(days=1))
    assert lifecycle.settled(race.id).closed_at


def test_a_copy_leaves_the_standings_and_points_and_keeps_the_streak(clock, race):
    ada, bo, cheat, bot = guest(), guest("Bo"), guest("Cheat"), guest("Bot", bot=True)
    honest, other = run(clock, ada, race, own_line(0)), run(clock, bo, race, own_line(1), 3)
    copy, program = run(clock, cheat, race, own_line(0), 1), run(clock, bot, race, LINE, 0)
    assert referee(race, honest, other, copy, program) == ["", "", "copied", ""]
    assert Verdict.objects.get(reason="copied").source == honest.id
    assert standings.row_of(race, cheat.id) is None
    assert copy.id not in [track["game"] for track in ghosts.leaders(race, cheat.id)]
    assert (statistics.of(cheat.player).streak, statistics.of(cheat.player).won) == (1, 0)
    assert not entering.enter(cheat, race)[0].ranked

    own, public = (watch.show(watch.settled(copy.id), viewer) for viewer in (cheat.id, ada.id))
    assert (own["ranked"], own["set_aside"]) == (True, "copied")
    assert (public["ranked"], public["set_aside"], public["best"]) == (False, None, None)

    close(clock, race)
    assert referee(race, honest, copy) == ["", "copied"]
    assert [row["points"] for row in seasons.page("2027-01", None)["rows"]] == [154, 104]
    assert not Mark.objects.exists()
    assert not Game.objects.exclude(awaits=None).exists()
    Game.objects.update(set_aside="", voided=False)
    call_command("rebuild")
    assert referee(race, copy) == ["copied"]


def test_a_game_that_began_first_is_the_copy_if_its_moves_came_later(clock, race):
    cheat, scout = guest("Cheat"), guest("Scout")
    waiting = entering.enter(cheat, race)[0]
    entering.peek(scout, race)
    # An unranked try, which is never ended.
    run(clock, scout, race, own_line(0)[:-1], 1)
    assert referee(race, play(clock, waiting, own_line(0))) == ["copied"]


def test_a_source_that_was_still_running_is_found_at_the_close(clock, race):
    source = run(clock, guest(), race, own_line(0)[:-1])
    copy = run(clock, guest("Cheat"), race, own_line(0))
    assert referee(race, copy) == [""]
    act(source, own_line(0)[-1:])
    close(clock, race)
    assert referee(race, source, copy) == ["", "copied"]
    assert [result.player_id for result in race.results.all()] == [source.player_id]


def test_a_fork_with_a_backdated_clock_frames_nobody(clock, race):
    honest, framer = run(clock, guest(), race, own_line(0)), guest("Framer")
    entering.peek(framer, race)
    timed = f'[Deal "{DEAL}"] {" ".join(own_line(0)[:-2])} {own_line(0)[-2]} {{99999}}'
    imported = records.import_(framer, timed.encode())
    act(practice.fork(framer, imported, imported.seq - 1), ["resign"])
    close(clock, race)
    assert referee(race, honest) == [""]


def test_the_referee_never_overrules_an_organiser(clock, race):
    restored, voided = (run(clock, guest(), race, LINE, 0) for _ in range(2))
    organiser.set_voided(voided, voided=True)
    assert referee(race, restored, voided) == ["too_fast", ""]
    organiser.set_voided(restored, voided=False)
    close(clock, race)
    assert referee(race, restored, voided) == ["", ""]
    assert [result.player_id for result in race.results.all()] == [restored.player_id]


def test_an_account_that_repeats_its_guests_game_keeps_the_first_at_login(clock, race):
    phone, account = guest(), guest("Account")
    first, again = run(clock, phone, race, own_line(0)), run(clock, account, race, own_line(0), 1)
    assert referee(race, first, again) == ["", "copied"]
    merging.merge(phone.player, account.player)
    assert standings.row_of(race, account.id)["game"] == first.id


def test_with_fair_play_off_nothing_is_set_aside(clock, race, settings):
    settings.RANKFILE_FAIR_PLAY = False
    assert referee(race, run(clock, guest(), race, LINE, 0)) == [""]


def test_a_race_on_one_clock_takes_no_other_game_until_it_closes(clock):
    ada, bo, outsider = guest(), guest("Bo"), guest("Outsider")
    race = dealt(clock, ada, bo)
    clock.shift(120)
    ended = act(entering.enter(ada, race)[0], ["s", "resign"])
    tries = [
        lambda who: entering.enter(who, race),
        lambda who: practice.fork(who, watch.settled(ended.id), 1),
        lambda who: practice.start(who, DEAL),
        lambda who: practice.start(who, deck=race.deck),
        lambda who: records.import_(who, f'[Deal "{DEAL}"] s'.encode()),
    ]
    for attempt in tries:
        for who in (ada, outsider):
            with pytest.raises(Conflict, match="still being run"):
                attempt(who)
    act(entering.enter(bo, race)[0], ["resign"])
    lifecycle.settle_all()
    for attempt in tries:
        attempt(outsider)
    assert outsider.player.games.count() == len(tries)

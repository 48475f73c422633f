from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, Veiled
from games.services import veil
from games.services.play import browse, practice, watch
from games.services.players import accounts
from games.services.races import entering
from games.services.study import analyses, hints, records
from games.services.visitors import Visitor
from tests.support.acting import act, guest, race_to
from tests.winning import DEAL


def sees(visitor, game):
    return watch.show(watch.settled(game.id), visitor.id)["frame"]["board"] is not None


def test_the_veil_lifts_when_your_game_ends_or_you_peek_or_entries_end(daily):
    shown = race_to(guest("Shown"), daily, 3)
    racer, peeker, idle = guest(), guest(), guest()
    own, _ = entering.enter(racer, daily)
    assert sees(racer, own)
    assert not any(sees(who, shown) for who in (racer, peeker, idle, Visitor()))

    entering.peek(peeker, daily)
    assert sees(peeker, shown)
    assert not entering.enter(peeker, daily)[0].ranked
    with pytest.raises(Conflict, match="running"):
        entering.peek(racer, daily)

    act(own, ["resign"])
    assert sees(racer, shown)
    assert not sees(idle, shown)
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert sees(idle, shown)
        assert sees(Visitor(), shown)


def test_every_game_on_an_open_races_deck_belongs_to_it(daily):
    done, rankable = guest("Done"), guest()
    raced = race_to(done, daily, 3)
    record = f'[Deck "{daily.deck}"] s'
    ways = [
        lambda who: practice.start(who, deal=DEAL),
        lambda who: practice.start(who, deck=daily.deck),
        lambda who: practice.fork(who, raced, 2),
        lambda who: records.import_(who, record.encode()),
    ]
    for create in ways:
        with pytest.raises(Veiled):
            create(rankable)
        game = create(done)
        assert (game.race, game.ranked, veil.public_deal(game)) == (daily, False, None)
        assert not sees(rankable, game)
        with pytest.raises(Veiled, match="once this race has closed"):
            records.export(game, done.id)
    assert not rankable.player.games.exists()
    assert browse.page(browse.Search(deal=DEAL), done.id)[0] == []

    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert f'[Deal "{DEAL}"]' in records.export(watch.settled(raced.id), None)
        assert len(browse.page(browse.Search(deal=DEAL), None)[0]) == 5
        assert practice.start(rankable, deal=DEAL).race is None


def test_the_whole_deck_is_shown_only_for_an_ended_game(daily):
    ada = guest()
    game = practice.start(ada)
    for reveal in (
        lambda: records.export(game, ada.id),
        lambda: analyses.review(ada, game),
        lambda: practice.fork(ada, game, 0),
    ):
        with pytest.raises(Conflict, match="still being played"):
            reveal()


def test_hints_are_for_unranked_games_that_you_may_see(daily):
    ada = guest()
    ranked, _ = entering.enter(ada, daily)
    with pytest.raises(Forbidden, match="no hints"):
        hints.hint(ada, ranked)
    act(ranked, ["resign"])
    retry, _ = entering.enter(ada, daily)
    assert hints.hint(ada, retry)["move"] in watch.show(retry, ada.id)["frame"]["legal"]
    with pytest.raises(Veiled):
        hints.hint(guest(), retry)


def test_in_invitation_only_mode_only_members_play_peek_or_see_an_open_race(daily, settings):
    member = Visitor(accounts.sign_up(Visitor(), "Member", "quince-marmalade"))
    outsider = guest()
    race_to(outsider, daily, 1)
    game = race_to(member, daily, 3)
    settings.RANKFILE_INVITATION_ONLY = True

    for refused in (
        guest,
        lambda: entering.peek(outsider, daily),
        lambda: practice.start(outsider),
    ):
        with pytest.raises(Forbidden, match="for members"):
            refused()
    assert not sees(outsider, game)
    assert sees(member, outsider.player.games.get())
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert sees(Visitor(), game)

from datetime import timedelta

import pytest

from games.engine.errors import Conflict, Forbidden, TooLarge
from games.models import Game, Player
from games.services import veil
from games.services.play import browse, lobby
from games.services.races import entering, friends, hosting, lifecycle
from games.services.standings import standings
from games.services.visitors import Visitor
from tests.support.acting import dealt, guest, race_to


def test_no_game_exists_until_the_countdown_ends_and_then_all_share_one_clock(clock):
    host, friend, late = guest("Host"), guest(), guest("Late")
    race = friends.join(friend, friends.create(host))
    row = standings.page(race, friend.id)["you"]
    assert (race.state, row["place"], row["game"], row["status"]) == ("waiting", None, None, None)
    with pytest.raises(Forbidden, match="Only the host"):
        hosting.start(friend, race)

    due = hosting.start(host, race).starts_at
    clock.shift(4.999)
    assert lifecycle.settled(race.id).state == "countdown"
    for early in (entering.enter, entering.peek):
        with pytest.raises(Conflict):
            early(host, race)
    assert not Game.objects.exists()

    clock.shift(2)
    lifecycle.settle_all()
    # A deal that is stored late costs nobody any of their clock.
    starts_at = due + timedelta(seconds=1.999)
    assert list(Game.objects.values_list("ranked", "started_at")) == [(True, starts_at)] * 2
    clock.shift(120)
    race = lifecycle.settled(race.id)
    with pytest.raises(Conflict, match="can still watch"):
        friends.join(late, race)
    assert veil.veiled(race, [host.id, friend.id, late.id, None]) == {host.id, friend.id}


def test_its_games_are_listed_only_for_entrants_and_those_with_the_link(clock):
    host, friend = guest("Host"), guest()
    race = dealt(clock, host, friend)

    def listed(viewer, **search):
        return len(browse.page(browse.Search(**search), viewer.id)[0])

    assert (listed(friend), listed(friend, player=host.id), listed(Visitor(), race=race)) == (
        2,
        1,
        2,
    )
    assert (listed(guest()), listed(Visitor(), player=host.id), lobby.games()) == (0, 0, [])


def test_it_closes_when_the_last_person_is_done_or_after_a_day_unstarted(clock):
    host = guest("Host")
    race, unstarted = dealt(clock, host, bot=True), friends.create(host)
    race_to(host, race, 1)
    assert (lifecycle.settled(race.id).state, lifecycle.settled(unstarted.id).state) == (
        "closed",
        "waiting",
    )
    clock.shift(timedelta(days=1))
    assert lifecycle.settled(unstarted.id).state == "closed"
    with pytest.raises(Conflict):
        hosting.start(host, unstarted)


def test_it_holds_a_hundred_entrants(clock):
    race = friends.create(guest("Host"))
    for _ in range(99):
        friends.join(guest(), race)
    with pytest.raises(TooLarge, match="full"):
        friends.join(guest(), race)
    assert standings.top(race)["players"] == 100


def test_everyone_who_asks_for_a_rematch_meets_in_one_race_with_the_bot(clock):
    host, friend = guest("Host"), guest()
    race = dealt(clock, host, friend, bot=True)
    with pytest.raises(Conflict, match="to its end"):
        friends.rematch(friend, race)
    with pytest.raises(Forbidden):
        friends.rematch(guest(), race)
    for who in (host, friend):
        race_to(who, race, 1)
    following = friends.rematch(friend, race)
    assert friends.rematch(host, lifecycle.settled(race.id)) == following != race
    entrants = set(following.entries.values_list("player", flat=True))
    assert (entrants, following.host_id) == ({host.id, friend.id, Player.HOUSE_BOT_ID}, friend.id)

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.errors import Conflict, NotFound, TooLarge
from games.models import Analysis, Player
from games.services.leagues import records
from games.services.players import accounts, devices, following, merging
from games.services.standings import ghosts, standings
from games.services.visitors import Visitor
from tests.pages.browsing import browser, member, words
from tests.support import seed
from tests.support.acting import assert_verified, guest, race_to, run_daily


def test_following_is_limited_and_is_told_to_nobody_else(clock, monkeypatch):
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    ada, bea, cy = guest(), guest("Bea"), guest("Cy")
    for _ in range(2):
        following.follow(ada, bea.player)
    for refused, refusal in ((ada, Conflict), (cy, TooLarge)):
        with pytest.raises(refusal):
            following.follow(ada, refused.player)
    pages = {who.id: words(browser(who).get(f"/players/{ada.id}")) for who in (ada, bea)}
    assert "You follow Only you see this Bea" in pages[ada.id]
    assert "You follow" not in pages[bea.id]
    assert browser(bea).get("/api/v1/following").json() == {"following": []}


def test_follows_go_with_a_merge_and_end_with_a_deletion(clock):
    leaving, staying, fan, idol = (guest(name) for name in ("Old", "New", "Fan", "Idol"))
    for who, whom in [(leaving, idol), (leaving, staying), (staying, leaving), (fan, leaving)]:
        following.follow(who, whom.player)
    merging.merge(leaving.player, staying.player)
    assert (following.ids(staying.id), following.ids(fan.id)) == ({idol.id}, {staying.id})
    accounts.delete(staying)
    assert following.ids(fan.id) == set()


def test_those_followed_are_the_first_choice_of_ghosts_unless_they_are_away(clock):
    race, ada = seed.daily(timezone.localdate()), guest()
    for at in range(6):
        race_to(guest(f"Near{at}"), race, 1)
    race_to(guest("Leader"), race, 30)
    friend, idler = guest("Friend"), guest("Idler")
    race_to(friend, race, 20)
    race_to(idler, race, 2, resign=False)

    def chosen():
        return {track["player"]["name"] for track in ghosts.rivals(race, ada.id, 1000, 1)}

    assert not chosen() & {"Friend", "Idler"}
    for each in (friend, idler):
        following.follow(ada, each.player)
    assert chosen() >= {"Friend", "Idler"}
    clock.shift(121)
    assert chosen() & {"Friend", "Idler"} == {"Friend"}
    rows = standings.of_friends(race, ada.id)
    assert [(row["place"], row.get("away")) for row in rows] == [(2, None), (3, True)]


def test_a_profile_has_your_record_against_its_player_and_your_own_has_your_months(clock):
    ada, bea = guest(), guest("Bea")
    run_daily(clock, (ada, 104), (bea, 5))
    lost, _ = run_daily(clock, (ada, 4), (bea, 5))
    Analysis.objects.create(game=lost, version=1, mistakes=[{"seq": 1, "point": 1}] * 2)
    clock.shift(timedelta(days=30))
    run_daily(clock, (ada, 10), (bea, 3))
    assert records.head_to_head(ada.player, bea.player) == records.HeadToHead(2, 1, 0)
    months = [(it.games, it.home, it.win_ms, it.mistakes) for it in records.months(ada.player)]
    assert months == [(1, 10, None, None), (2, 54, 0, 2)]
    assert "You were ahead 1 They were ahead 2" in words(browser(bea).get(f"/players/{ada.id}"))
    assert "Month by month" not in words(browser(bea).get(f"/players/{ada.id}"))


def test_a_guest_is_offered_a_way_to_keep_a_streak_from_its_third_day(clock):
    ada, offers = guest(), []
    for _ in range(3):
        run_daily(clock, (ada, 1))
        today = seed.daily(timezone.localdate())
        offers.append("Keep your streak" in words(browser(ada).get("/")))
        today.delete()
    assert offers == [False, False, True]


def test_a_device_link_merges_as_a_login_does_and_dies_with_a_newer_one_or_a_sign_up(clock):
    ada, there, account = guest(), guest("There"), member("Member")
    run_daily(clock, (ada, 3))
    (theirs,) = run_daily(clock, (there, 2))
    first, second = devices.issue(ada), devices.issue(ada)
    with pytest.raises(NotFound):
        devices.use(there, first)
    assert devices.use(ada, second) == (ada.player, None)
    player, brought = devices.use(there, second)
    theirs.refresh_from_db()
    assert (player, brought.games, theirs.player) == (ada.player, 1, ada.player)

    assert devices.use(account, devices.issue(ada))[0] == account.player
    assert account.player.games.count() == 2
    assert not Player.objects.filter(id__in=[ada.id, there.id]).exists()
    assert_verified()

    secret = devices.issue(bea := guest("Bea"))
    member("Bea", bea)
    with pytest.raises(NotFound):
        devices.use(Visitor(), secret)
    with pytest.raises(Conflict):
        devices.issue(account)

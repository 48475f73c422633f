"""Late entry, postponing, weekly events, and races in which people play when they like."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, Malformed
from games.messages.requests import NewLeague, NewRace, RaceChange
from games.models import Race
from games.services import veil
from games.services.jobs import weekly
from games.services.leagues import leagues
from games.services.players import merging
from games.services.races import entering, friends, hosting, lifecycle, timeouts
from games.services.standings import standings
from games.services.standings.field import Field
from tests.support.acting import assert_verified, dealt, guest, race_to

DAY_MS = 86_400_000


def test_a_latecomers_clock_has_run_from_the_deal_and_they_have_seen_no_card(clock):
    host, late, peeker, too_late = (guest() for _ in range(4))
    race = dealt(clock, host)
    clock.shift(119)
    assert veil.veiled(race, [late.id, None]) == {late.id, None}
    entering.peek(peeker, race)
    for attempt in (friends.join, entering.enter):
        with pytest.raises(Conflict):
            attempt(peeker, race)
    friends.join(late, race)
    game, new = entering.enter(late, race)
    assert (game.ranked, game.started_at, new) == (True, race.starts_at, False)
    assert game.deadline == race.starts_at + timedelta(hours=1)
    clock.shift(1)
    assert veil.veiled(race, [too_late.id, None]) == set()
    with pytest.raises(Conflict, match="have ended"):
        friends.join(too_late, race)
    assert_verified()


def test_late_entry_keeps_nobody_waiting_but_an_empty_race_waits_for_it(clock):
    host = guest()
    race = dealt(clock, host)
    race_to(host, race, 1), lifecycle.settle_all()
    assert lifecycle.find(race.id).state == "closed"

    start = timezone.now() + timedelta(seconds=4)
    empty = friends.create(host, NewRace(starts_at=start, host_plays=False))
    for seconds, state in ((4, "open"), (119, "open"), (1, "closed")):
        clock.shift(seconds)
        assert lifecycle.settled(empty.id).state == state


def test_someone_who_was_removed_cannot_come_back_late(clock):
    host, pest = guest(), guest()
    race = friends.join(pest, friends.create(host))
    hosting.start(host, hosting.remove(host, race, pest.id))
    clock.shift(5)
    with pytest.raises(Forbidden, match="removed"):
        entering.enter(pest, lifecycle.settled(race.id))


def test_a_postponed_race_keeps_its_entrants_and_deals_at_the_new_time(clock):
    host, friend, first = guest(), guest(), timezone.now() + timedelta(hours=1)
    race = friends.join(friend, friends.create(host, NewRace(title="Typo", starts_at=first)))
    with pytest.raises(Malformed):
        hosting.change(host, race, RaceChange(title="Lost", starts_at=timezone.now()))
    hosting.change(host, race, RaceChange(starts_at=first + timedelta(hours=1), limit_ms=60_000))
    for seconds, state in ((3600, "waiting"), (3597, "countdown"), (3, "open")):
        clock.shift(seconds)
        race = lifecycle.settled(race.id)
        assert race.state == state
    assert (race.title, race.limit_ms, race.games.count()) == ("Typo", 60_000, 2)
    with pytest.raises(Conflict, match="only its title"):
        hosting.change(host, race, RaceChange(listed=True))
    assert hosting.change(host, race, RaceChange(title="Right")).title == "Right"


def test_a_rematch_that_is_called_off_can_be_called_again(clock):
    host, friend = guest(), guest()
    race = dealt(clock, host, friend)
    race_to(host, race, 1), race_to(friend, race, 1)
    hosting.end(host, first := friends.rematch(host, lifecycle.settled(race.id)), 0)
    assert Field(race.id).read(None, []).rematch is None
    second = friends.rematch(friend, lifecycle.settled(race.id))
    assert Field(race.id).read(None, []).rematch == second.id != first.id


def test_in_a_race_that_stays_open_each_clock_starts_with_its_player(clock):
    host, friend, peeker = guest(), guest(), guest()
    race = friends.join(peeker, friends.create(host, NewRace(open_ms=3 * DAY_MS)))
    shown = standings.page(race, host.id)
    assert (shown["state"], shown["own_clocks"], shown["rows"]) == ("open", True, [])
    assert shown["entries_end_at"] == "2027-01-07T12:00:00.000Z"
    entering.peek(peeker, race)
    race_to(host, race, 2), lifecycle.settle_all()
    assert veil.veiled(race, [host.id, peeker.id, friend.id, None]) == {friend.id, None}
    assert not entering.enter(peeker, race)[0].ranked

    clock.shift(timedelta(days=3, seconds=-1))
    game = race_to(friend, lifecycle.settled(race.id), 3, resign=False)
    assert (game.ranked, game.started_at) == (True, timezone.now())
    clock.shift(60)
    assert lifecycle.settled(race.id).state == "open"
    clock.shift(3600)
    timeouts.store_overdue(), lifecycle.settle_all()
    assert list(race.results.order_by("place").values_list("player", flat=True)) == [
        friend.id,
        host.id,
    ]
    assert_verified()


def test_logging_in_gives_no_second_try_to_an_account_that_had_only_joined(clock):
    account, phone = guest(), guest()
    race = friends.create(account, NewRace(open_ms=DAY_MS))
    game = race_to(phone, race, 1)
    merging.merge(phone.player, account.player)
    assert standings.row_of(race, account.id)["game"] == game.id
    assert not entering.enter(account, race)[0].ranked
    assert_verified()


def test_an_open_race_opens_late_after_an_outage_and_calling_time_ends_its_entries(clock):
    host, start = guest(), timezone.now() + timedelta(hours=1)
    race = hosting.add_bot(host, friends.create(host, NewRace(starts_at=start, open_ms=DAY_MS)))
    clock.shift(timedelta(hours=3))
    race = lifecycle.settled(race.id)
    assert (race.state, race.entries_end_at) == ("open", start + timedelta(days=1))
    assert [game.player.bot for game in race.games.all()] == [True]
    assert hosting.end(host, race, 0).state == "closed"


def _weekly(host, first, zone, **terms):
    league = leagues.create(host, NewLeague(name="Club", **terms))
    return friends.create(host, NewRace(league=league.id, starts_at=first, weekly=True, zone=zone))


def _cancel_each(host, most):
    starts = []
    while len(starts) < most and (race := Race.objects.filter(closed_at=None).first()):
        starts.append(f"{race.starts_at:%d %b %H:%M}")
        hosting.end(host, race, 0)
        weekly.step(), weekly.step()
    return starts


def test_a_weekly_event_keeps_its_local_time_even_through_an_hour_that_is_skipped(clock):
    host, first = guest(), datetime(2027, 3, 7, 7, 30, tzinfo=UTC)
    race = _weekly(host, first, "America/New_York", last_day=date(2027, 3, 27))
    hosting.change(host, race, RaceChange(starts_at=first + timedelta(days=1)))
    # 02:30 in New York, which 14 March lacks.
    assert _cancel_each(host, 9) == ["08 Mar 07:30", "14 Mar 07:30", "21 Mar 06:30"]


def test_a_weekly_event_stops_when_told_to_or_when_nobody_comes(clock):
    host = guest()
    race = _weekly(host, timezone.now() + timedelta(hours=1), None)
    hosting.change(host, race, RaceChange(weekly=False))
    assert len(_cancel_each(host, 9)) == 1

    league = _weekly(host, timezone.now() + timedelta(hours=1), None).league
    while (race := league.races.filter(closed_at=None).first()) and league.races.count() < 20:
        clock.move_to(race.starts_at - timedelta(seconds=3))
        for seconds in (0, 3, 3600):
            clock.shift(seconds)
            timeouts.store_overdue(), lifecycle.settle_all(), weekly.step()
    # The host was in the first, and the last had been scheduled already.
    assert league.races.count() == 1 + weekly.UNATTENDED + 1


@pytest.mark.parametrize("wanted", [{"weekly": True}, {"zone": "../etc"}, {"zone": "Europe"}])
def test_a_plan_that_makes_no_sense_is_refused(clock, wanted):
    with pytest.raises(Malformed):
        friends.create(guest(), NewRace(**wanted))

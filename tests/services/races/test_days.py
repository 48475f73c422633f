from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from games.engine.deals import deck_of
from games.engine.errors import Conflict, NotFound
from games.engine.events import Dealt
from games.engine.game import begin
from games.models import Race
from games.services import veil
from games.services.jobs import house_bot
from games.services.play import practice, watch
from games.services.players import organiser, statistics
from games.services.races import dailies, entering, lifecycle, timeouts
from games.services.standings import standings
from games.services.study import records
from tests.support import seed
from tests.support.acting import act, guest, race_to
from tests.support.games import after
from tests.support.waiting import until
from tests.winning import LINE

pytestmark = pytest.mark.django_db(transaction=True)


def at(text):
    return time_machine.travel(datetime.fromisoformat(text).replace(tzinfo=UTC), tick=False)


def test_a_game_begun_at_2359_counts_for_its_first_day_and_the_next_can_be_entered():
    first, second = seed.daily(date(2027, 1, 4)), seed.daily(date(2027, 1, 5), "77")
    ada, late = guest(), guest("Late")
    with at("2027-01-04 23:59"):
        game, _ = entering.enter(ada, lifecycle.settled("today"))
        with pytest.raises(NotFound):
            lifecycle.settled(second.id)
    with at("2027-01-05 00:01"):
        assert lifecycle.settled(first.id).state == "open"
        assert veil.race_deal(lifecycle.settled(first.id)) is None
        assert not entering.enter(late, first)[0].ranked
        act(game, LINE)
        (row,) = standings.top(lifecycle.settled(first.id))["rows"]
        assert (row["game"], row["home"], row["time_ms"]) == (game.id, 104, 120_000)
        assert veil.race_deal(lifecycle.settled(first.id)) == first.deal

        new, _ = entering.enter(ada, lifecycle.settled("today"))
        assert (new.race_id, new.ranked) == (second.id, True)
        assert statistics.of(ada.player).streak == 2


@pytest.mark.parametrize(
    ("zone", "day", "begins", "hours"),
    [
        ("Europe/London", "2027-03-28", "2027-03-28 00:00", 23),
        ("Europe/London", "2027-10-31", "2027-10-30 23:00", 25),
        # Here the clocks skip midnight itself, and in autumn strike it twice.
        ("America/Havana", "2027-03-14", "2027-03-14 05:00", 23),
        ("America/Havana", "2027-11-07", "2027-11-07 04:00", 25),
    ],
)
def test_days_turn_across_a_daylight_saving_change(settings, zone, day, begins, hours):
    settings.TIME_ZONE = zone
    days = [date.fromisoformat(day) + timedelta(days=offset) for offset in (-1, 0, 1)]
    before, race, following = (seed.daily(each) for each in days)
    with at(begins) as clock:
        assert standings.top(race)["starts_at"] == begins.replace(" ", "T") + ":00.000Z"
        assert (lifecycle.settled("today"), before.takes_entries) == (race, False)
        clock.shift(timedelta(seconds=-1))
        assert (lifecycle.settled("today"), before.takes_entries) == (before, True)
        clock.shift(timedelta(hours=hours))
        assert (lifecycle.settled("today"), race.takes_entries) == (race, True)
        clock.shift(timedelta(seconds=1))
        assert (lifecycle.settled("today"), race.takes_entries) == (following, False)


def test_a_time_out_is_dated_at_the_limit_however_late_it_is_noticed():
    race = seed.daily(date(2027, 1, 4))
    with at("2027-01-04 12:00"):
        swept, late = (race_to(guest(), race, 2, resign=False) for _ in range(2))
    with at("2027-01-09 12:00"):
        with pytest.raises(Conflict, match="Time ran out"):
            act(late, ["s"])
        timeouts.store_overdue()
        assert lifecycle.settled(race.id).state == "closed"
    for game in (swept, late):
        game.refresh_from_db()
        assert (game.status, game.elapsed_ms) == ("timed_out", 12 * 3_600_000)
        assert game.events.latest("seq").at == datetime(2027, 1, 5, tzinfo=UTC)


def test_a_running_bot_does_not_keep_a_race_open():
    race = seed.daily(date(2027, 1, 4))
    with at("2027-01-04 23:59"):
        house_bot.enter_daily()
        house_bot.enter_daily()
    with at("2027-01-05 00:00"):
        assert len(house_bot.running()) == 1
        assert lifecycle.settled(race.id).state == "closed"
        assert house_bot.running() == []


def test_a_daily_that_was_made_ahead_follows_a_change_of_time_zone(settings):
    race = seed.daily(date(2027, 1, 4))
    settings.TIME_ZONE = "America/Lima"
    with at("2027-01-05 04:59") as clock:
        lifecycle.settle_all()
        assert entering.enter(guest(), race)[0].ranked
        clock.shift(60)
        assert not entering.enter(guest(), race)[0].ranked


def test_only_ranked_games_that_stand_make_streaks_and_statistics():
    ada, games = guest(), {}
    for day, cards in {1: 104, 2: 3, 3: 3, 5: 3, 6: 3}.items():
        with at(f"2027-02-0{day} 09:00"):
            games[day] = race_to(ada, seed.daily(date(2027, 2, day)), cards)
    with at("2027-02-04 09:00"):
        missed = seed.daily(date(2027, 2, 4))
        house_bot.enter_daily()

    with at("2027-02-07 09:00"):
        seed.daily(date(2027, 2, 7))
        house_bot.enter_daily()
        before = statistics.of(ada.player)
        assert before == statistics.Statistics(5, 1, 0, streak=2, longest_streak=3)
        assert not race_to(ada, missed, 104).ranked
        lifecycle.settle_all()
        entering.peek(ada, lifecycle.settled("today"))
        records.import_(ada, records.export(watch.settled(games[1].id), ada.id).encode())
        act(practice.fork(ada, games[2], 0), LINE)
        assert statistics.of(ada.player) == before

        organiser.set_voided(games[1], voided=True)
        assert statistics.of(ada.player) == statistics.Statistics(4, 0, None, 2, 2)
    with at("2027-02-08 00:00"):
        assert statistics.of(ada.player).streak == 0


def test_a_day_on_which_nobody_could_enter_breaks_no_streak():
    ada = guest()
    seed.daily(date(2027, 2, 3))
    for day in (1, 2, 4):
        with at(f"2027-02-0{day} 09:00"):
            race_to(ada, seed.daily(date(2027, 2, day)), 1)
    with at("2027-02-06 09:00"):
        assert statistics.of(ada.player).streak == 3


def test_a_move_westward_does_not_open_yesterdays_entries_again(settings):
    yesterday, today = seed.daily(date(2027, 1, 4)), seed.daily(date(2027, 1, 5), "77")
    with at("2027-01-04 23:59"):
        entering.enter(guest(), yesterday)
    with at("2027-01-05 00:10"):
        entering.enter(guest(), today)
        settings.TIME_ZONE = "America/Los_Angeles"
        assert lifecycle.settled("today") == today
        assert not entering.enter(guest(), lifecycle.settled(yesterday.id))[0].ranked
    with at("2027-01-06 07:59"):
        assert entering.enter(guest(), lifecycle.settled("today"))[0].ranked


@pytest.mark.processes
def test_today_and_tomorrow_are_prepared_with_secret_deals_that_are_proved_winnable():
    until(lambda: dailies.prepare() or Race.objects.count() == 2)
    today, tomorrow = Race.objects.order_by("day")
    assert (today, tomorrow.day - today.day) == (lifecycle.settled("today"), timedelta(days=1))
    assert today.deal != tomorrow.deal
    for race in (today, tomorrow):
        assert len(race.deal) == 20
        assert after(begin(Dealt(deck_of(race.deal))), *race.winning_line.split()).status == "won"

from datetime import timedelta

import pytest
from django.utils import timezone

from games.services.races import lifecycle, timeouts
from tests.pages.browsing import browser
from tests.support import seed
from tests.support.acting import act, assert_verified, dealt, guest, race_to
from tests.winning import DEAL


def test_a_daily_runs_until_midnight_or_for_an_hour_and_closes_within_an_hour_of_it(clock):
    race = seed.daily(timezone.localdate())
    midnight = race.entries_end_at
    at_noon = race_to(guest(), race, 1, resign=False)
    clock.shift(timedelta(hours=11, minutes=59))
    assert act(at_noon, ["s"]).elapsed_ms == (11 * 60 + 59) * 60_000
    last = race_to(guest("Late"), race, 1, resign=False)
    assert (at_noon.deadline, last.deadline) == (midnight, midnight + timedelta(minutes=59))

    clock.shift(timedelta(hours=1))
    timeouts.store_overdue()
    assert lifecycle.settled(race.id).closed_at <= midnight + timedelta(hours=1)
    assert_verified()


def test_a_limit_that_is_set_still_applies_and_a_friends_race_keeps_its_hour(clock, settings):
    assert dealt(clock, guest()).games.get().deadline == timezone.now() + timedelta(hours=1)
    settings.RANKFILE_RACE_SECONDS, settings.RANKFILE_DAILY_UNTIL_MIDNIGHT = 600, False
    game = race_to(guest(), seed.daily(timezone.localdate()), 1, resign=False)
    assert game.deadline == timezone.now() + timedelta(minutes=10)


@pytest.mark.parametrize("deal", [DEAL, "1"])
def test_a_dare_confirms_no_guess_at_an_open_races_deal(clock, deal):
    game = race_to(guest(), seed.daily(timezone.localdate()), 1)
    assert browser().get(f"/deals/{deal}?against={game.id}").status_code == 404

"""What an owner can correct, and what a league's races let strangers do."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, Malformed, NotFound
from games.messages.requests import LeagueChange, NewLeague, NewRace, RaceChange
from games.services.leagues import leagues, owning, tables
from games.services.players import merging
from games.services.races import entering, friends, hosting, lifecycle
from games.services.standings import standings
from tests.support.acting import assert_verified, dealt, guest, race_to, run_daily


@pytest.fixture
def club(clock):
    """A league, its owner, and a member."""
    ann, bo = guest("Ann"), guest("Bo")
    return leagues.join(bo, leagues.create(ann, NewLeague(name="Club", dailies=True))), ann, bo


def table(league, who):
    return tables.page(leagues.tally(who, leagues.find(league.id)), who.id)


def points(league, who):
    return {row["player"]["name"]: row["points"] for row in table(league, who)["rows"]}


def tomorrow():
    return timezone.now() + timedelta(days=1)


def test_only_the_owner_changes_terms_and_only_those_that_are_given(club):
    league, ann, bo = club
    with pytest.raises(Forbidden, match="Only the owner"):
        owning.change(bo, league, LeagueChange(name="Mine"))
    with pytest.raises(Malformed):
        owning.change(ann, league, LeagueChange(name=" ", best=9))
    owning.change(ann, league, LeagueChange(best=3, joining="closed"))
    owning.change(ann, league, LeagueChange(name="The club"))
    shown = table(league, ann)
    assert (shown["name"], shown["best"], shown["joining"]) == ("The club", 3, "closed")
    with pytest.raises(Forbidden, match="not taking"):
        leagues.join(guest(), league)
    assert leagues.join(bo, league) == league


def test_a_new_last_day_drops_races_and_brings_them_back_as_they_were(clock, club):
    league, ann, bo = club
    cy = guest("Cy")
    owning.change(ann, league, LeagueChange(last_day=date(2027, 1, 4)))
    run_daily(clock, (ann, 2), (bo, 1))
    run_daily(clock, (ann, 1), (bo, 3), (cy, 9))
    clock.shift(1)
    leagues.join(cy, league)
    assert (points(league, ann), table(league, ann)["ended"]) == ({"Ann": 52, "Bo": 1}, True)
    for last_day, expected in ((None, (53, 54)), (date(2027, 1, 4), (52, 1)), (None, (53, 54))):
        owning.change(ann, leagues.find(league.id), LeagueChange(last_day=last_day))
        assert points(league, ann) == dict(zip(("Ann", "Bo"), expected, strict=True))
    assert_verified()


def test_someone_removed_keeps_their_row_and_stays_out_until_let_back(clock, club):
    league, ann, bo = club
    run_daily(clock, (ann, 2), (bo, 1))
    event = friends.join(bo, friends.create(ann, NewRace(league=league.id, starts_at=tomorrow())))
    for who, refusal in ((ann.id, Conflict), ("nobody", NotFound), ("\0", NotFound)):
        with pytest.raises(refusal):
            owning.remove(ann, league, who)
    owning.remove(ann, league, bo.id)
    assert table(league, bo)["you"]["left"]
    assert standings.page(event, bo.id)["you"] is None

    account = guest("Account")
    merging.merge(bo.player, account.player)
    friends.join(account, friends.create(ann, NewRace(league=league.id)))
    with pytest.raises(Forbidden, match="removed you"):
        leagues.join(account, league)
    owning.readmit(ann, league, account.id)
    leagues.join(account, league)
    assert (table(league, account)["you"]["points"], len(leagues.members(league))) == (1, 2)


def test_the_owner_runs_every_event_and_a_leaver_runs_none(club):
    league, ann, bo = club
    race = friends.create(ann, NewRace(league=league.id, starts_at=tomorrow()))
    with pytest.raises(Forbidden):
        hosting.change(bo, race, RaceChange(title="Mine"))
    league = owning.hand_over(ann, league, bo.id)
    assert hosting.change(bo, race, RaceChange(title="Bo's")).title == "Bo's"
    leagues.leave(ann, league)
    with pytest.raises(Forbidden):
        hosting.end(ann, race, 0)
    assert hosting.end(bo, race, 0).is_called_off


def test_a_listed_race_never_opens_its_league(clock, club):
    league, ann, bo = club
    stranger = guest("Stranger")
    race = friends.create(ann, NewRace(league=league.id, listed=True))
    race = hosting.change(ann, race, RaceChange(listed=False))
    friends.join(stranger, friends.join(bo, race))
    seen = [standings.page(race, who)["league"] for who in (None, stranger.id, bo.id)]
    assert (seen, standings.top(race)["league"]) == ([None, None, league.id], None)
    hosting.start(ann, race)
    clock.shift(5)
    race = lifecycle.settled(race.id)
    race_to(stranger, race, 9), race_to(ann, race, 2), race_to(bo, race, 1)
    race = lifecycle.settled(race.id)
    assert points(league, ann) == {"Ann": 52, "Bo": 1}
    assert standings.page(friends.rematch(ann, race), stranger.id)["league"] is None


def test_a_race_after_the_last_day_is_refused_in_the_owners_zone(club, settings):
    league, ann, _ = club
    settings.TIME_ZONE = "UTC"
    owning.change(ann, league, LeagueChange(last_day=date(2027, 1, 22)))
    evening, asked = datetime(2027, 1, 23, 1, tzinfo=UTC), {"zone": "America/New_York"}
    with pytest.raises(Conflict, match=r"until 18:59, 22 January 2027 \(America/New_York\)"):
        friends.create(ann, NewRace(league=league.id, starts_at=evening, **asked))
    race = friends.create(ann, NewRace(league=league.id, starts_at=tomorrow()))
    with pytest.raises(Conflict, match="until 18:59"):
        hosting.change(ann, race, RaceChange(starts_at=evening, **asked))


def test_a_guest_and_an_account_that_both_ran_keep_their_own_points(clock, club):
    league, ann, bo = club
    run_daily(clock, (ann, 2), (bo, 1))
    run_daily(clock, (bo, 4))
    merging.merge(bo.player, ann.player)
    shown = [
        (row["player"]["name"], row["points"], row["left"]) for row in table(league, ann)["rows"]
    ]
    assert shown == [("Ann", 52 + 4, False), ("Bo", 1, True)]


def test_a_latecomer_joins_the_league_and_is_scored(clock, club):
    league, ann, _ = club
    race, late = dealt(clock, ann, league=league.id), guest("Late")
    clock.shift(60)
    assert entering.enter(late, race)[0].ranked
    race_to(late, race, 2), race_to(ann, race, 1), lifecycle.settle_all()
    assert points(league, ann) == {"Late": 52, "Ann": 1}

"""Points, and the tables of seasons, leagues and rematches. Expected points are worked by hand."""

from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.engine.errors import Forbidden, Malformed, NotFound, TooLarge
from games.messages.requests import NewLeague, NewRace
from games.models import Entry, Game, LeagueResult, Peek, Result, SeasonTotal, Void
from games.services.leagues import leagues, seasons, tables
from games.services.players import accounts, memberships, merging, organiser, statistics
from games.services.races import entering, friends, hosting, lifecycle
from games.services.standings import standings
from games.store.races import points
from tests.support import seed
from tests.support.acting import assert_verified, dealt, guest, race_to, run_daily


def rows(table):
    columns = ("place", "points", "races", "wins")
    return [(row["player"]["name"], *map(row.get, columns)) for row in table["rows"]]


def table_of(league, who):
    return tables.page(leagues.tally(who, leagues.find(league.id)), who.id)


@pytest.fixture
def four(clock):
    return [guest(name) for name in ("Ann", "Bo", "Cy", "Di")]


def test_a_season_adds_cards_home_and_a_share_of_fifty_for_those_beaten(clock, four):
    ann, bo, cy, di = four
    run_daily(clock, (ann, 104), (bo, 3), (cy, 3), (di, 1), (guest("Bot", bot=True), 9))
    run_daily(clock, (di, 2))
    race_to(bo, today := seed.daily(timezone.localdate()), 5)
    table = seasons.page("2027-01", di.id)
    assert rows(table)[0] == ("Ann", 1, 104 + 50, 1, 1)
    assert sorted(rows(table)[1:3]) == [("Bo", 2, 3 + 16, 1, 0), ("Cy", 2, 3 + 16, 1, 0)]
    assert (rows(table)[3], table["you"]) == (("Di", 4, 1 + 2, 2, 0), table["rows"][3])
    assert rows(seasons.page("2027-01", None, bots=True)) == [("Bot", 1, 9, 1, 0)]
    race_to(cy, today, 1)
    assert standings.points_of(today, standings.row_of(today, bo.id)) == 5 + 50


def test_a_season_counts_the_best_twenty():
    scores = {str(home): points.Score(1, home, home) for home in (*range(1, 22), 104)}
    assert points.total(scores, points.SEASON_BEST) == (104 + sum(range(3, 22)), 22, 1)


def test_pages_of_a_table_place_people_as_one_list_would(clock, four, monkeypatch):
    league = leagues.create(four[0], NewLeague(name="All", dailies=True))
    for who in four:
        leagues.join(who, league)
    run_daily(clock, *zip(four, (3, 2, 2, 1), strict=True))
    league = leagues.find(league.id)
    whole = seasons.page("2027-01", None)["rows"]
    monkeypatch.setattr(tables, "PAGE_SIZE", 1)
    for page in (
        lambda cursor: seasons.page("2027-01", None, cursor),
        lambda cursor: tables.page(leagues.tally(four[0], league), None, cursor),
    ):
        pages = [page("")]
        while pages[-1]["next"]:
            pages.append(page(pages[-1]["next"]))
        assert [row for each in pages for row in each["rows"]] == whole
    assert [row["place"] for row in whole] == [1, 2, 2, 4]


@pytest.mark.parametrize("name", ["2027-02", "2027-13", "2027-1", "1999-01", "\0"])
def test_a_month_that_has_not_begun_has_no_season(clock, name):
    with pytest.raises(NotFound):
        seasons.find(name)


def test_the_top_three_get_medals_once_the_month_is_over(clock, four):
    run_daily(clock, *zip(four, (4, 3, 2, 1), strict=True))
    assert seasons.medals(four[0].player) == []
    clock.shift(timedelta(days=31))
    places = [[medal["place"] for medal in seasons.medals(who.player)] for who in four]
    assert places == [[1], [2], [3], []]


def test_a_ruling_changes_a_closed_races_points_and_can_be_reversed(clock, four):
    ann, bo, cy, _ = four
    cheat, *_ = run_daily(clock, (ann, 9), (bo, 2), (cy, 1))
    before = seasons.page("2027-01", None)
    organiser.set_voided(cheat, voided=True, reason="First")
    organiser.set_voided(cheat, voided=True, reason="Second")
    assert Void.objects.get().reason == "Second"
    assert rows(seasons.page("2027-01", None)) == [("Bo", 1, 52, 1, 0), ("Cy", 2, 1, 1, 0)]
    organiser.set_voided(cheat, voided=False)
    assert seasons.page("2027-01", None) == before
    rulings = cheat.race_events.exclude(kind="enter").order_by("id").values_list("kind", "reason")
    assert list(rulings) == [("void", "First"), ("void", "Second"), ("restore", "")]


def test_a_league_scores_its_members_among_themselves_on_the_days_it_counts(clock, four):
    ann, bo, outsider, _ = four
    wanted = NewLeague(name="Home", dailies=True, best=2, first_day=date(2027, 1, 5))
    league = leagues.join(bo, leagues.create(ann, wanted))
    run_daily(clock, (ann, 9), (bo, 1))
    run_daily(clock, (ann, 2), (bo, 3), (outsider, 4))
    run_daily(clock, (ann, 5), (outsider, 1))
    run_daily(clock, (ann, 1), (bo, 1))
    assert rows(table_of(league, ann)) == [("Bo", 1, 53 + 1, 2, 0), ("Ann", 2, 5 + 2, 3, 0)]


def test_points_are_final_whoever_joins_or_leaves(clock, four):
    a, b, c, d = four
    e, league = guest("Eve"), leagues.create(a, NewLeague(name="Home", dailies=True))
    for who in (b, c, d):
        leagues.join(who, league)
    for homes in ((36, 10, 5, 15, 12), (14, 22, 9, 4, 6), (12, 24, 16, 3, 8)):
        run_daily(clock, *zip((*four, e), homes, strict=True))
        leagues.join(e, league)
    before = rows(table_of(league, a))
    assert [row[:3] for row in before[:2]] == [("Ann", 1, 86 + 51 + 37), ("Bo", 2, 26 + 72 + 74)]
    leagues.leave(d, league)
    assert rows(after := table_of(league, a)) == before
    assert [row["player"]["name"] for row in after["rows"] if row["left"]] == ["Di"]
    leagues.join(d, league)
    assert not any(row["left"] for row in table_of(league, a)["rows"])


def test_someone_who_made_no_move_earns_nothing_and_is_not_beaten(clock, four):
    ann, bo, cy, idle = four
    league = leagues.create(ann, NewLeague(name="Home", dailies=True))
    for who in four:
        leagues.join(who, league)
    run_daily(clock, (ann, 3), (bo, 2), (cy, 1), (idle, 0))
    expected = [("Ann", 1, 53, 1, 0), ("Bo", 2, 2 + 25, 1, 0), ("Cy", 3, 1, 1, 0)]
    assert rows(table_of(league, ann)) == rows(seasons.page("2027-01", None)) == expected


def test_entering_a_leagues_race_joins_it_and_rematches_keep_a_running_total(clock, four):
    host, ann, bo, _ = four
    league = leagues.create(host, NewLeague(name="Club"))
    run_daily(clock, (host, 1))
    with pytest.raises(Forbidden, match="owner"):
        friends.create(ann, NewRace(league=league.id))
    race = dealt(clock, host, ann, bo, bot=True, league=league.id, host_plays=False)
    assert tables.series(race) is None
    race_to(ann, race, 3), race_to(bo, race, 2)
    second = friends.rematch(ann, lifecycle.settled(race.id))
    hosting.start(ann, friends.join(bo, second))
    clock.shift(5)
    second = lifecycle.settled(second.id)
    race_to(ann, second, 1), race_to(bo, second, 8)
    expected = [("Cy", 1, 2 + 58, 2, 0), ("Bo", 2, 53 + 1, 2, 0)]
    assert rows(tables.page(tables.series(lifecycle.settled(second.id)), None)) == expected
    # Only the owner's rematch counts for the league.
    assert rows(table_of(league, host)) == [("Bo", 1, 53, 1, 0), ("Cy", 2, 2, 1, 0)]
    assert [member["id"] for member in leagues.members(league)] == [host.id, ann.id, bo.id]


def test_a_league_passes_to_the_account_and_then_to_its_earliest_member(clock, four):
    ann, bo, cy, account = four
    league = leagues.create(ann, NewLeague(name="Club", dailies=True))
    for who in (bo, cy):
        leagues.join(who, league)
        clock.shift(1)
    run_daily(clock, (ann, 3), (bo, 1))
    merging.merge(ann.player, account.player)
    assert leagues.find(league.id).owner == account.player
    accounts.delete(account)
    assert leagues.find(league.id).owner == bo.player
    assert rows(table_of(league, bo)) == [("Deleted player", 1, 53, 1, 0), ("Bo", 2, 1, 1, 0)]
    assert leagues.leave(bo, league).owner == cy.player


def test_members_and_leagues_have_limits(clock, four, monkeypatch):
    ann, bo, cy, _ = four
    monkeypatch.setattr(memberships, "MAX_MEMBERS", 2)
    monkeypatch.setattr(memberships, "MAX_LEAGUES", 1)
    league = leagues.join(bo, leagues.create(ann, NewLeague(name="Club")))
    race = friends.create(ann, NewRace(league=league.id))
    with pytest.raises(TooLarge, match="full"):
        friends.join(cy, race)
    with pytest.raises(TooLarge, match="Leave one"):
        leagues.create(bo, NewLeague(name="Another"))
    assert (race.entries.count(), list(leagues.of(bo.id))) == (1, [league])


@pytest.mark.parametrize(
    "wanted",
    [
        {"name": " "},
        {"name": "x" * 61},
        {"name": "Club", "last_day": date.max},
        {"name": "Club", "first_day": date(2027, 1, 2), "last_day": date(2027, 1, 1)},
    ],
)
def test_a_league_that_makes_no_sense_is_refused(clock, wanted):
    with pytest.raises(Malformed):
        leagues.create(guest(), NewLeague(**wanted))


def test_a_personal_best_beats_every_earlier_result(clock):
    ada = guest()
    games = [run_daily(clock, (ada, cards))[0] for cards in (3, 2, 4, 4)]
    assert list(map(statistics.is_personal_best, games)) == [False, False, True, False]


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda: Entry.objects.all().delete(), "Race 2027-01-04: wrong entries"),
        (lambda: Peek.objects.all().delete(), "Race 2027-01-06: wrong peeks"),
        (lambda: Void.objects.all().delete(), "Race 2027-01-05: wrong voids"),
        (lambda: Result.objects.update(points=7), "Race 2027-01-04: wrong results"),
        (lambda: LeagueResult.objects.update(points=7), "Race 2027-01-04: wrong results"),
        (lambda: SeasonTotal.objects.update(points=7), "Season 2027-01: wrong points"),
        (lambda: SeasonTotal.objects.all().delete(), "Season 2027-01: wrong points"),
    ],
)
def test_verify_names_a_wrong_result_and_rebuild_mends_it(clock, four, capsys, damage, finding):
    ann, bo, *_ = four
    leagues.create(ann, NewLeague(name="Home", dailies=True))
    run_daily(clock, (ann, 2), (bo, 1))
    organiser.set_voided(run_daily(clock, (ann, 2), (bo, 1))[0], voided=True)
    entering.peek(ann, seed.daily(timezone.localdate()))
    before = seasons.page("2027-01", None), list(Game.objects.order_by("id").values())
    damage()
    with pytest.raises(CommandError):
        call_command("verify")
    assert finding in capsys.readouterr().out
    call_command("rebuild")
    assert_verified()
    assert (seasons.page("2027-01", None), list(Game.objects.order_by("id").values())) == before


def test_a_row_with_no_event_fails_verify_and_rebuild_removes_it(clock, four):
    Peek.objects.create(race=seed.daily(timezone.localdate()), player=four[0].player)
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("rebuild")
    assert not Peek.objects.exists()

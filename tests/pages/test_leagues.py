"""Seasons, leagues and a result's figures in the pages. Expected points are worked by hand."""

import csv
import html
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.messages.requests import NewLeague
from games.services.leagues import leagues, tables
from games.services.players import memberships
from games.services.races import entering, friends, hosting, lifecycle
from tests.pages.browsing import browser, words
from tests.support import seed
from tests.support.acting import act, dealt, guest, race_to, run_daily


@pytest.fixture
def three(clock):
    return [guest(name) for name in ("Ann", "Bo", "Cy")]


def read(path, visitor=None):
    return words(browser(visitor).get(path))


def copied(response):
    return html.unescape(re.search(r'data-copies="([^"]*)">Copy results', response.text)[1])


def league_of(people, **terms):
    league = leagues.create(people[0], NewLeague(**{"name": "The club"} | terms))
    for who in people:
        leagues.join(who, league)
    return league


def run_event(clock, *runs, **settings):
    race = dealt(clock, *(who for who, _ in runs), **settings)
    for who, cards in runs:
        race_to(who, race, cards)
    return lifecycle.settled(race.id)


def test_a_season_is_paged_and_always_shows_your_row(clock, three, monkeypatch):
    ann, bo, cy = three
    run_daily(clock, (ann, 3), (bo, 2), (cy, 1), (guest("Robot", bot=True), 4))
    seed.daily(timezone.localdate())
    assert "Wins 1 Ann 53 1 0 2 Bo 27 1 0 3 Cy 1 1 0" in read("/seasons/current")
    monkeypatch.setattr(tables, "PAGE_SIZE", 1)
    first = browser(cy).get("/seasons/current")
    assert "Wins 1 Ann 53 1 0 3 Cy 1 1 0 Further down" in words(first)
    assert copied(first).split("\n") == [
        "Rankfile season: January 2027",
        "🥇 Ann: 53 points",
        "…",
        "🥉 Cy: 1 point",
        "http://testserver/seasons/2027-01",
    ]
    further = re.search(r'rel="next" href="([^"]+)"', first.text)[1]
    assert "Wins 2 Bo 27 1 0 ← The top" in read(f"/seasons/2027-01{further}")
    assert "Wins 1 Robot Bot 4 1 0 A race" in read("/seasons/2027-01?bots=true")


def test_a_finished_season_links_to_its_neighbours_and_marks_profiles(clock, three):
    ann, bo, _ = three
    run_daily(clock, (ann, 2), (bo, 1))
    assert "1st January" not in read(f"/players/{ann.id}")
    clock.shift(timedelta(days=30))
    run_daily(clock, (bo, 3))
    assert 'rel="next" href="/seasons/2027-02"' in browser().get("/seasons/2027-01").text
    assert 'rel="prev" href="/seasons/2027-01"' in browser().get("/seasons/current").text
    assert 'href="/seasons/2027-01"' in browser().get("/races?month=2027-01").text
    profile = read(f"/players/{bo.id}")
    assert "Bo 2nd January 2027 Follow Races run" in profile
    assert "4 Jan: 1 point 4 Feb: 3 points" in profile
    assert "Feb 2027: 3 Jan 2027: 1" in profile
    clock.shift(timedelta(days=60))
    run_daily(clock, (bo, 2))
    assert re.findall(r"(\d+ \w+): \d point", read(f"/players/{bo.id}")) == ["4 Feb", "6 Apr"]


@pytest.mark.parametrize(
    "path",
    ["/seasons/2027-02", "/seasons/2027-13", "/leagues/x", "/leagues/x/table.csv"],
)
def test_a_table_that_does_not_exist_is_not_found(clock, path):
    assert browser().get(path).status_code == 404


def test_a_result_gives_its_points_streak_place_and_personal_best(clock, three):
    ann, bo, cy = three
    run_daily(clock, (ann, 1), (bo, 2))
    today = seed.daily(timezone.localdate())
    assert "1-day streak: race today to keep it 2nd in January" in read("/", ann)
    race_to(ann, today, 3)
    race_to(cy, today, 1)
    path = f"/races/{today.id}/figures"
    assert (
        read(path, ann)
        == "Personal best 53 points so far for the season 2-day streak 2nd in January"
    )
    assert (
        read(path, cy) == "1 point so far for the season 1-day streak Counts for January’s season"
    )
    assert read(path) == ""
    clock.shift(timedelta(days=1))
    assert read(path, ann) == "Personal best 53 points for the season 2-day streak 1st in January"


def test_a_league_shows_its_table_and_the_races_behind_it(clock, three, monkeypatch):
    ann, bo, cy = three
    league, outsider = league_of(three, dailies=True, best=2), guest("Di")
    run_event(clock, (ann, 3), (bo, 2), (cy, 1), league=league.id, title="Opener")
    run_daily(clock, (bo, 2), (ann, 1), (outsider, 3))
    run_event(clock, (ann, 2), (cy, 1), league=league.id, title="=Final")
    today = seed.daily(timezone.localdate())
    for who, cards in [(cy, 2), (bo, 1), (outsider, 3)]:
        race_to(who, today, cards)

    page = browser(bo).get(f"/leagues/{league.id}")
    assert "Wins 1 Ann 105 3 0 2 Bo 79 2 0 3 Cy 2 2 0 A race" in words(page)
    grid = "5 Jan =Final 4 Jan Daily 4 Jan Opener Ann 52 1 53 Bo – 52 27 Cy 1 – 1"
    assert grid in words(page)
    assert re.findall("<s>(.*?)</s>", page.text) == ["1"]
    assert "Points 1 Cy 2 0:00 52 2 Bo 1 0:00 1 Coming" in words(page)
    assert copied(page).startswith("Rankfile league: The club\n🥇 Ann: 105 points\n🥈 Bo: 79")

    monkeypatch.setattr("games.pages.leagues._GRID_RACES", 1)
    assert "Player 5 Jan =Final Ann 52 Bo – Cy 1" in read(f"/leagues/{league.id}")
    file = browser().get(f"/leagues/{league.id}/table.csv").content.decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(file))
    assert heading[6:] == ["2027-01-04 Opener", "2027-01-04 Daily", "2027-01-05 =Final"]
    assert rows[1] == ["2", "Bo", "79", "2", "0", bo.id, "27", "52", ""]


def test_a_league_offers_each_visitor_what_they_can_do(three, monkeypatch):
    ann, bo, cy = three
    path = f"/leagues/{league_of([ann, bo]).id}"

    def offers(visitor):
        return re.findall("Join the league|Leave the league|Schedule a race", read(path, visitor))

    assert offers(ann) == ["Schedule a race", "Leave the league"]
    assert offers(bo) == ["Leave the league"]
    assert offers(cy) == offers(None) == ["Join the league"]
    monkeypatch.setattr(memberships, "MAX_MEMBERS", 2)
    assert offers(cy) == []
    assert "This league is full, at 2 members." in read(path, cy)


def test_only_its_members_pages_list_a_league(clock, three):
    ann, bo, cy = three
    league = league_of([ann, bo], dailies=True)
    run_event(clock, (ann, 2), (bo, 1), league=league.id)
    seed.daily(timezone.localdate())
    assert league.id in browser(bo).get("/leagues").text
    for path in ("/", "/leagues", "/games", f"/players/{ann.id}", "/seasons/current"):
        assert league.id not in browser(cy).get(path).text + browser().get(path).text


def test_names_and_titles_stay_text_in_pages_and_in_the_csv(clock):
    text = "=\"'><i>;@1"
    ann, bo = guest(text), guest("Bo")
    league = league_of([ann, bo], name=text, dailies=True)
    race = run_event(clock, (ann, 2), (bo, 1), league=league.id, title=text)
    run_daily(clock, (ann, 1))
    seed.daily(timezone.localdate())
    pages = ["/", "/leagues", f"/leagues/{league.id}", "/seasons/current", f"/races/{race.id}"]
    for path in [*pages, "/games", f"/players/{bo.id}"]:
        response = browser(bo).get(path)
        assert text in words(response)
        assert "<i>" not in response.text
    file = browser().get(f"/leagues/{league.id}/table.csv").content.decode("utf-8-sig")
    heading, first, _ = csv.reader(io.StringIO(file))
    assert (heading[6], first[1]) == ("2027-01-04 =\"'><i>;'@1", "'=\"'><i>;'@1")


def test_a_rematch_shows_the_running_total_and_its_league(clock, three):
    ann, bo, _ = three
    league = league_of([ann, bo])
    first = run_event(clock, (ann, 2), (bo, 1), league=league.id)
    second = friends.rematch(ann, first)
    friends.join(bo, second)
    page = browser(bo).get(f"/races/{second.id}")
    assert "Before this race # Place Player Points Races Wins 1 Ann 52 1 0 2 Bo 1 1" in words(page)
    assert f'href="/leagues/{league.id}"' in page.text
    hosting.start(ann, second)
    clock.shift(5)
    second = lifecycle.settled(second.id)
    act(entering.enter(ann, second)[0], ["s", "resign"])
    race_to(bo, second, 3)
    assert "Wins 1 Bo 54 2 0 2 Ann 52 2 0" in read(f"/races/{second.id}")
    figures = read(f"/races/{second.id}/figures", bo)
    assert "53 points for the running total 53 points for the league" in figures
    assert "1st in the running total, with 54 League table" in figures


def test_a_rematch_that_is_called_early_has_a_provisional_total_and_shows_at_home(clock, three):
    ann, bo, cy = three
    first = dealt(clock, ann, bo, cy)
    race_to(ann, first, 2), race_to(bo, first, 1)
    second = friends.rematch(ann, first)
    assert "Provisional # Place Player Points Races Wins 1 Ann 52" in read(
        f"/races/{second.id}", ann
    )
    assert "Rematch: Ann’s race" in read("/", bo)


def test_yesterdays_daily_is_provisional_until_its_last_game_ends(clock, three):
    ann, bo, _ = three
    league, race = league_of([ann, bo], dailies=True), seed.daily(timezone.localdate())
    clock.shift(timedelta(hours=11, minutes=50))
    race_to(ann, race, 2), race_to(bo, race, 1, resign=False)
    clock.shift(timedelta(minutes=20))
    assert "4 January Provisional Still being played" in (shown := read(f"/leagues/{league.id}"))
    assert "1 Ann 2 0:00 52" in shown
    race_to(bo, race, 0), lifecycle.settle_all()
    assert "Provisional" not in read(f"/leagues/{league.id}")

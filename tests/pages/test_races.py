"""The home page, races' pages, the calendar and the standings file."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Entry, Game
from games.services.players import organiser
from games.services.races import entering, friends, lifecycle
from tests.pages.browsing import browser, data, words
from tests.support import seed
from tests.support.acting import guest, race_to


def past_daily(daily, days):
    return lifecycle.settle(seed.daily(daily.day - timedelta(days=days), str(days)))


def test_the_home_page_offers_what_the_viewer_can_do_next(daily):
    ada = guest()
    client = browser(ada)
    assert "Medium deal" in words(client.get("/"))
    assert "Start Learn in 2 minutes One ranked try" in words(client.get("/"))
    game = race_to(ada, daily, 2, resign=False)
    assert f'href="/games/{game.id}">Resume' in client.get("/").text
    race_to(ada, daily, 0)
    assert "Try this deal again, unranked" in words(client.get("/"))
    organiser.set_voided(game, voided=True)
    assert "voided your result" in words(client.get("/"))


def test_the_lesson_is_not_offered_to_someone_who_has_raced(clock):
    ada = guest()
    race_to(ada, seed.daily(timezone.localdate()), 0)
    clock.shift(timedelta(days=1))
    seed.daily(timezone.localdate())
    assert "Start One ranked try" in words(browser(ada).get("/"))


def test_a_race_publishes_its_deal_number_only_once_it_has_closed(daily):
    race_to(guest(), daily, 2)
    for path in ("/", "/races/today", "/races/today/replay", "/games", "/races"):
        assert daily.deal[:10] not in browser().get(path).text
    closed = past_daily(daily, 7)
    page = browser().get(f"/races/{closed.id}")
    assert 'href="/deals/7"' in page.text
    assert "Play unranked" in words(page)


def test_tomorrows_race_has_no_page(daily):
    tomorrow = seed.daily(daily.day + timedelta(days=1), "2")
    for tail in ("", "/replay", "/standings.csv"):
        assert browser().get(f"/races/{tomorrow.id}{tail}").status_code == 404
    for path in ("/races/today", f"/races?month={tomorrow.id[:7]}"):
        assert f"/races/{tomorrow.id}" not in browser().get(path).text


def test_a_friends_race_is_listed_only_for_its_entrants(daily):
    host = guest()
    race = friends.create(host)
    assert race.id in browser(host).get("/").text
    assert race.id not in browser(guest("Eve")).get("/").text
    assert browser().get(f"/races/{race.id}/replay").url == f"/races/{race.id}"


def test_link_previews_name_the_race_and_give_away_no_result(daily):
    def preview(path):
        return re.findall(r'"og:(?:title|description)" content="([^"]*)"', browser().get(path).text)

    race_to(guest("Winner"), daily, 104)
    description, title = preview("/races/today")
    assert title.strip() == f"Daily race, {daily.day.day} {daily.day:%B %Y}"
    assert not re.search(r"\d|Winner", description)
    race = friends.create(guest('"Ada" <b>'))
    assert preview(f"/races/{race.id}")[1] == "&quot;Ada&quot; &lt;b&gt; invites you to a race"


def test_the_race_replay_has_boards_only_for_those_past_the_veil(daily):
    ada = guest()
    game = race_to(ada, daily, 2)
    stranger = data(browser().get("/races/today/replay"), "replay-data")
    assert stranger["veiled"]
    assert [track["game"] for track in stranger["tracks"]] == [game.id]
    assert not data(browser(ada).get("/races/today/replay"), "replay-data")["veiled"]


def test_the_calendar_links_each_past_daily_with_the_viewers_result(daily):
    ada, past = guest(), past_daily(daily, 70)
    game = race_to(ada, daily, 5)
    Game.objects.filter(id=game.id).update(race=past)
    Entry.objects.filter(game=game).update(race=past)
    this_month = browser(ada).get("/races").text
    assert f'rel="prev" href="?month={past.id[:7]}"' in this_month
    assert 'rel="next"' not in this_month
    then = browser(ada).get(f"/races?month={past.id[:7]}")
    assert re.findall(r'href="/races/([-\d]+)"', then.text) == [past.id]
    assert f"{past.day.day} Medium 5 home" in words(then)


@pytest.mark.parametrize("month", ["2026-13", "0000-01", "9999-12", "soon", "٢٠٢٦-12"])
def test_the_calendar_says_how_to_write_a_month(daily, month):
    response = browser().get("/races", {"month": month})
    assert response.status_code == 400
    assert "like 2026-12" in words(response)


def standings_file():
    response = browser().get("/races/today/standings.csv")
    assert f"rankfile-{timezone.localdate()}.csv" in response["Content-Disposition"]
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_the_standings_file_has_shared_places_and_marks_bots(daily):
    for name, cards in (('Zoë, "Z"', 3), ("Bob", 0), ("Cy", 0)):
        race_to(guest(name), daily, cards)
    race_to(guest("Robot", bot=True), daily, 1)
    rows = standings_file()
    assert [(row["place"], row["bot"], row["home"]) for row in rows] == [
        ("1", "no", "3"),
        ("", "yes", "1"),
        ("2", "no", "0"),
        ("2", "no", "0"),
    ]
    assert rows[0]["name"] == 'Zoë, "Z"'


def test_no_name_starts_a_formula_in_a_spreadsheet(daily):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1+1", 'a; "=1', "Jo-Anne"]
    for name in names:
        entering.enter(guest(name), daily)
    safe = {"'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "a;'=1+1", "a;' \"=1", "Jo-Anne"}
    assert {row["name"] for row in standings_file()} == safe

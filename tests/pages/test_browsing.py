"""Practice, deals, past games and profiles."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Player
from games.services.play import browse, practice
from games.services.players import organiser
from games.services.races import entering, friends, lifecycle
from tests.pages.browsing import browser, data, games_listed, member, words
from tests.support import seed
from tests.support.acting import act, dealt, guest, race_to, until_home

pytestmark = pytest.mark.usefixtures("daily")


def found(visitor=None, **filters):
    return games_listed(browser(visitor).get("/games", filters))


def test_a_typed_deal_number_leads_to_its_page_however_it_is_spelt():
    assert browser().get("/practice", {"deal": " #ms005"}).url == "/deals/5"
    assert 'data-deal="5">Play<' in browser().get("/deals/005").text


def test_a_bad_deal_number_gets_the_range_and_is_kept():
    response = browser().get("/practice", {"deal": "12x"})
    assert response.status_code == 400
    assert "Use 1 to" in words(response)
    assert 'value="12x"' in response.text
    assert browser().get("/deals/0").status_code == 404


def test_practice_lists_only_the_viewers_unfinished_games():
    ada = guest()
    running = practice.start(ada, "1")
    act(practice.start(ada, "2"), ["resign"])
    practice.start(guest("Bob"), "3")
    assert [game["id"] for game in data(browser(ada).get("/practice"), "unfinished")] == [
        running.id
    ]
    assert data(browser().get("/practice"), "unfinished") == []


def test_games_are_found_by_player_day_deal_and_result():
    emile, bob = member("Émile Roux"), guest("Bob")
    first = act(practice.start(emile, "1"), ["resign"])
    second = practice.start(bob, "2")
    earlier = timezone.now() - timedelta(days=3)
    Game.objects.filter(id=first.id).update(created_at=earlier)
    assert found() == [second.id, first.id]
    for typed in (emile.id, "éMILE  roux", "roux"):
        assert found(player=typed) == [first.id]
    assert found(day=timezone.localdate(earlier)) == found(status="resigned") == [first.id]
    assert found(deal="#002") == [second.id]
    assert found(player="Bob", deal="1") == []


def test_a_name_that_guests_share_asks_which_is_meant():
    one, other = guest("Sam"), guest("sam")
    game = practice.start(one, "1")
    page = browser().get("/games", {"player": "Sam", "deal": "1"})
    assert set(re.findall(r"\?player=(\w+)&amp;deal=1", page.text)) == {one.id, other.id}
    assert all(count in words(page) for count in ("with 1 game", "with 0 games"))
    assert f'name="chosen" value="{one.id}"' in browser().get("/games", {"player": one.id}).text
    assert found(player="Sam", chosen=one.id, day=timezone.localdate()) == [game.id]
    assert found(player="Zed", chosen=one.id) == []
    assert found(player=one.id, deal="1") == [game.id]
    assert "Nobody here is called “Zed”" in words(browser().get("/games", {"player": "Zed"}))


@pytest.mark.parametrize(
    ("filters", "advice"),
    [
        ({"day": "25/12/2026"}, "like 2026-12-25"),
        ({"day": "0001-01-01"}, "between the years"),
        ({"deal": "x"}, "not a deal number"),
        ({"status": "lost"}, "Use one of"),
        ({"race": "nothing"}, "no such race"),
        ({"cursor": "x"}, "not a cursor"),
    ],
)
def test_a_bad_search_says_what_to_type_and_keeps_the_form(filters, advice):
    guest("Ada")
    response = browser().get("/games", {"player": "Ada", **filters})
    assert response.status_code in (400, 404)
    assert advice in words(response)
    assert 'value="Ada"' in response.text


def test_older_pages_keep_the_search_and_miss_no_game():
    ada = guest()
    games = [practice.start(ada, "1").id for _ in range(browse.PAGE_SIZE + 2)]
    practice.start(ada, "2")
    first = browser().get("/games", {"deal": "1"})
    older = html.unescape(re.search(r'rel="next" href="([^"]+)"', first.text)[1])
    assert games_listed(first) + games_listed(browser().get(f"/games{older}")) == games[::-1]


def test_an_open_races_deal_cannot_be_confirmed_by_looking_it_up(daily):
    race_to(guest(), daily, 1)
    assert found(deal=daily.deal) == games_listed(browser().get(f"/deals/{daily.deal}")) == []


def test_a_profile_hides_friends_races_from_those_without_the_link():
    ada = guest()
    race = friends.create(ada)
    race.deals_at = timezone.now()
    race.save()
    game, _ = entering.enter(ada, lifecycle.settle(race))
    assert games_listed(browser(ada).get(f"/players/{ada.id}")) == [game.id]
    assert games_listed(browser().get(f"/players/{ada.id}")) == found() == []
    assert found(race=race.id) == [game.id]


def test_a_profile_counts_ranked_results_until_they_are_voided(daily):
    ada = guest()
    won = race_to(ada, daily, 104)
    race_to(ada, daily, 1)
    Game.objects.filter(id=won.id).update(best_ms=3_727_999)
    figures = "Races run 1 Won 1 Win rate 100% Best time 1:02:07 Current streak 1 day"
    assert figures in words(browser().get(f"/players/{ada.id}"))
    organiser.set_voided(won, voided=True)
    after = words(browser().get(f"/players/{ada.id}"))
    assert "Races run 0 Won 0 Win rate – Best time – Current streak 0 days" in after
    assert "Voided" in after


def test_a_name_with_markup_stays_text_on_every_page(daily):
    name = "\"'></script><i>"
    ada = guest(name)
    race_to(ada, daily, 1)
    practice.start(ada, "1")
    pages = "/ /races/today /races/today/replay /games /practice /deals/1 /account /login /signup"
    others = [f"/races/{friends.create(ada).id}", f"/players/{ada.id}", f"/games?player={name}"]
    for path in [*pages.split(), *others]:
        response = browser(ada).get(path)
        assert name in words(response)
        assert "<i>" not in response.text


def test_every_list_gives_a_ranked_games_cards_and_time_as_the_standings_do(clock):
    ada, race = member(), seed.daily(timezone.localdate() + timedelta(days=1))
    Player.objects.filter(id=ada.id).update(is_staff=True, is_superuser=True)
    clock.shift(timedelta(days=1))
    game, _ = entering.enter(ada, lifecycle.settled(race.id))
    clock.shift(75)
    act(game, until_home(2))
    clock.shift(60)
    game = act(game, ["resign"])
    # As an undo leaves it.
    Game.objects.filter(id=game.id).update(home=1)
    client = browser(ada)
    row = client.get("/api/v1/races/today").json()["you"]
    assert (row["home"], row["time_ms"]) == (2, 75_000)
    assert client.get(f"/api/v1/games/{game.id}").json()["best"] == {"home": 2, "time_ms": 75_000}
    for path in ("/games", f"/players/{ada.id}"):
        assert "Resigned 2 1:15 5 Jan 2027, 12:00 UTC" in words(client.get(path))
    assert "5 Medium 2 home" in words(client.get("/races"))
    assert "2 0:01:15 Ranked 5 Jan 2027, 12:00 UTC" in words(client.get("/admin/games/game/"))


def test_a_profile_lists_a_private_result_with_nothing_that_leads_to_it(clock, monkeypatch):
    ada, bob = guest(), guest("Bob")
    earlier = practice.start(ada, "1")
    clock.shift(1)
    race = dealt(clock, ada, bob, title="Secret cup")
    game = race_to(ada, race, 1)
    assert "Secret cup Ranked Resigned 1" in words(browser(bob).get(f"/players/{ada.id}"))
    monkeypatch.setattr(browse, "PAGE_SIZE", 1)
    for outsider in (None, guest("Cy")):
        page = browser(outsider).get(f"/players/{ada.id}")
        assert "Races run 1" in words(page)
        assert "Private race Ranked Resigned 1" in words(page)
        assert not [secret for secret in (race.id, game.id, "Secret") if secret in page.text]
    older = re.search(r'rel="next" href="([^"]+)"', page.text)[1]
    assert games_listed(browser().get(f"/players/{ada.id}{older}")) == [earlier.id]

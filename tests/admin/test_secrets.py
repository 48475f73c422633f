"""The admin is under the veil like every other way out."""

import re

import pytest
from django.utils import timezone

from games.services.play import practice
from games.services.races import entering
from tests.pages.browsing import words
from tests.support.acting import act, guest, race_to, until_home

CARDS = re.compile(r"\b[2-9TJQKA][CDHS]\W+[2-9TJQKA][CDHS]\b")


def actions(desk, game):
    listed = desk.get("/admin/games/gameevent/", {"game": game.id})
    return re.findall(r'class="field-action">([^<]*)', listed.text)


def every_page(desk, game):
    tables = [f"/admin/games/{name}/" for name in ("race", "game", "gameevent", "player")]
    rows = [f"/admin/games/gameevent/{event.id}/change/" for event in game.events.all()[:3]]
    rows += [f"/admin/games/game/{game.id}/change/"]
    rows += [f"/admin/games/race/{game.race_id}/change/"] if game.race_id else []
    responses = [desk.get(path) for path in ["/admin/", *tables, *rows]]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)


def test_an_organiser_sees_a_races_moves_only_once_they_cannot_be_ranked(desk, boss, daily):
    game = race_to(guest(), daily, 2)
    assert set(actions(desk, game)) == {"deal", "Hidden while you can be ranked"}
    assert not set(re.findall(r'readonly">(.*?)<', every_page(desk, game))) & set(until_home(2))
    entering.peek(boss, daily)
    assert actions(desk, game) == ["deal", *until_home(2), "resign"]


def test_an_open_races_deal_deck_and_line_are_shown_to_nobody(desk, boss, daily):
    game = race_to(boss, daily, 2)
    pages = every_page(desk, game)
    assert daily.deal not in pages
    assert daily.winning_line[:20] not in pages
    assert CARDS.search(daily.deck)
    assert not CARDS.search(pages)
    daily.closed_at = timezone.now()
    daily.save()
    assert daily.deal in every_page(desk, game)


def test_a_running_games_deck_is_not_shown(desk):
    assert not CARDS.search(every_page(desk, act(practice.start(guest(), "1"), ["s"])))


@pytest.mark.parametrize(
    ("table", "lookup"),
    [
        ("race", "deal__startswith"),
        ("race", "deck__contains"),
        ("race", "winning_line__regex"),
        ("game", "deal"),
        ("game", "race__deal__gt"),
        ("gameevent", "payload__icontains"),
        ("gameevent", "kind"),
        ("gameevent", "game__deal"),
        ("player", "games__deal__lt"),
        ("player", "password__startswith"),
    ],
)
def test_an_address_cannot_filter_by_a_secret(desk, table, lookup):
    assert desk.get(f"/admin/games/{table}/", {lookup: "2"}).status_code == 400


def test_a_race_cannot_be_fetched_by_its_deal_number(desk, daily):
    guess = desk.get(f"/admin/games/race/{daily.deal}/change/", {"_to_field": "deal"})
    assert guess.status_code == 400


def test_search_finds_names_and_ids_and_never_a_secret(desk, daily):
    game = race_to(guest("Émile"), daily, 1)

    def hits(table, text):
        return desk.get(f"/admin/games/{table}/", {"q": text}).context["cl"].result_count

    assert hits("game", "éMIL") == hits("game", game.id) == hits("race", daily.id) == 1
    assert hits("player", "émile") == 1
    for table in ("race", "game", "gameevent"):
        assert [hits(table, text) for text in (daily.deal, daily.deck[:2], "move")] == [0, 0, 0]


def test_every_link_and_filter_on_the_lists_works(desk, daily):
    race_to(guest(), daily, 1)
    for table in ("race", "game", "player"):
        listed = desk.get(f"/admin/games/{table}/")
        for link in set(re.findall(r'href="(\?[^"]*|/admin/games/[^"]*)"', listed.text)):
            path = f"/admin/games/{table}/{link}" if link[0] == "?" else link
            response = desk.get(path.replace("&amp;", "&"))
            assert response.status_code == 200, path
    assert "Ada" in words(desk.get("/admin/games/game/", {"race": daily.id, "ranked__exact": 1}))

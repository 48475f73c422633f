"""The big screen's page, the winner in a link's preview, and what the veil's notes offer."""

import re

import pytest
from django.urls import reverse

from games.services.races import friends, hosting
from tests.pages.browsing import browser, data, member, words
from tests.support.acting import dealt, guest, race_to

PEEK = 'id="peek"'


def test_only_the_big_screen_may_be_framed(daily):
    game = race_to(guest(), daily, 1)
    screen = browser().get(reverse("race-screen", args=["today"]))
    assert "X-Frame-Options" not in screen
    assert "frame-ancestors" not in screen["Content-Security-Policy"]
    assert "default-src 'self'" in screen["Content-Security-Policy"]
    others = ["/", "/races/today", "/races/today/replay", "/races/today/qr.svg", "/login"]
    for path in (*others, f"/games/{game.id}", "/races/nothing/screen", "/admin/", "/api/v1/races"):
        response = browser().get(path)
        assert response["X-Frame-Options"] == "DENY", path
        assert "frame-ancestors 'none'" in response["Content-Security-Policy"], path


def test_the_big_screen_is_linked_and_the_same_for_everyone_with_nothing_to_press(clock):
    host = guest()
    race = dealt(clock, host, guest("Bob"), title="<b>Cup</b>")
    path = f"/races/{race.id}/screen"
    assert f'href="{path}"' in browser().get(f"/races/{race.id}").text
    page = browser(host).get(path)
    assert page.text == browser().get(path).text
    assert not re.search(r"<(a|b>Cup|button|form|input)\b|csrf", page.text)
    assert data(page, "screen-data")["standings"]["title"] == "<b>Cup</b>"


@pytest.mark.parametrize(
    ("cards", "title", "opening"),
    [
        ((2, 5, 1), "Bob won: Cup", "Bob came first of 3, with 5 cards home in 0:00. One"),
        ((1, 1, 0), "Ada and Bob won: Cup", "Ada and Bob came first of 3, with 1 card home"),
        ((1, 1, 1), "Ada and 2 others won: Cup", "Ada and 2 others came first"),
        ((0, 0), "Cup", "One medium deal"),
        ((5,), "Cup", "One medium deal"),
    ],
)
def test_a_closed_races_preview_names_the_winner(clock, cards, title, opening):
    people = [guest(name) for name in ("Ada", "Bob", "Cy")[: len(cards)]]
    race = dealt(clock, *people, title="Cup")
    for person, count in zip(people, cards, strict=True):
        assert " won: " not in browser().get(f"/races/{race.id}").text
        race_to(person, race, count)
    page = browser().get(f"/races/{race.id}").text
    description, shown = re.findall(r'"og:(?:title|description)" content="([^"]*)"', page)
    assert shown.strip() == title
    assert description.startswith(opening)


def test_a_cancelled_races_preview_names_no_winner(clock):
    host = guest()
    race = friends.join(guest("Bob"), friends.create(host))
    hosting.end(host, race, 0)
    assert "came first" not in browser().get(f"/races/{race.id}").text


def test_the_cards_are_offered_only_to_those_who_can_have_them(daily):
    racer, paths = guest(), ["/races/today", f"/games/{race_to(guest('Bob'), daily, 1).id}"]
    race_to(racer, daily, 1, resign=False)
    for path in paths:
        for visitor, may_log_in in ((None, True), (member(path[1:6]), False)):
            page = browser(visitor).get(path)
            assert PEEK in page.text
            assert ("Raced on another device?" in words(page)) == may_log_in
        page = browser(racer).get(path)
        assert PEEK not in page.text
        assert "Your ranked game is running" in words(page)


def test_an_outsider_is_never_told_that_they_can_be_ranked(daily, settings):
    game, leftover = race_to(guest("Bob"), daily, 1), guest()
    settings.RANKFILE_INVITATION_ONLY = True
    for path in ("/", "/races/today", "/races/today/replay", "/watch", f"/games/{game.id}"):
        for client in (browser(), browser(leftover)):
            page = client.get(path)
            assert "still be ranked" not in words(page), path
            assert PEEK not in page.text, path

"""A form passes on what was typed, and a refused one comes back in a player's words."""

import pytest

from games.models import Player
from tests.pages.browsing import PASSWORD, browser, logged_in_as, member, words

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("text", [None, "\0"])
@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("/login", 400, "do not match"),
        ("/account/name", 400, "name"),
        ("/account/password", 403, "not your current password"),
        ("/account/delete", 403, "not your current password"),
    ],
)
def test_missing_or_unprintable_fields_are_refused_by_the_service(path, status, reason, text):
    fields = dict.fromkeys(["name", "password", "again", "current"], text) if text else {}
    response = browser(member()).post(path, fields)
    assert response.status_code == status
    assert reason in response.text.partition('role="alert"')[2].partition("</p>")[0]
    assert 'value="None"' not in response.text
    assert Player.objects.get().check_password(PASSWORD)


def test_spaces_around_a_password_are_part_of_it():
    spaced = f" {PASSWORD} "
    browser().post("/signup", {"name": "Ada", "password": spaced, "again": spaced})
    client = browser()
    assert client.post("/login", {"name": "Ada", "password": PASSWORD}).status_code == 400
    client.post("/login", {"name": "Ada", "password": spaced})
    assert logged_in_as(client) == Player.objects.get().id


def test_a_search_for_a_bad_day_keeps_what_was_typed():
    response = browser().get("/games", {"day": "100%", "deal": "7", "status": "won"})
    assert response.status_code == 400
    assert "is not a day" in words(response)
    for kept in ('value="100%"', 'value="7"', 'value="won" selected', ">Clear<"):
        assert kept in response.text
    assert ">Clear<" not in browser().get("/games?player=+").text

"""Signing up, logging in and out, and the account page."""

import io
import re
import zipfile
from copy import deepcopy

import pytest
from django.test import Client

from games.engine.errors import Conflict
from games.engine.record import read_record
from games.models import Invitation, Player
from games.services.play import practice
from games.services.players import accounts
from games.services.races import entering
from games.services.visitors import Visitor
from tests.pages.browsing import PASSWORD, browser, logged_in_as, member, words
from tests.support.acting import act, guest, race_to

pytestmark = pytest.mark.usefixtures("daily")

TWICE = {"password": PASSWORD, "again": PASSWORD}
ADA = {"name": "Ada", "password": PASSWORD}


def test_a_guest_who_signs_up_keeps_their_games_and_streak(daily):
    ada = guest("Sly Fox 28")
    race_to(ada, daily, 3)
    client = browser(ada)
    assert client.post("/signup", {"name": "Ada", **TWICE}).url == "/"
    assert logged_in_as(client) == ada.id
    profile = words(client.get(f"/players/{ada.id}"))
    assert "Member since" in profile
    assert "Current streak 1 day" in profile


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "ADA"}, "belongs to an account"),
        ({"name": "x"}, "2 to 24 characters"),
        ({"name": "Bo\0b"}, "control or invisible"),
        ({"again": "another"}, "passwords differ"),
        ({"password": "password", "again": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(fields, reason):
    member("Ada")
    form = {"name": "Bob", **TWICE, **fields}
    response = browser().post("/signup", form)
    assert response.status_code in (400, 409)
    assert reason in words(response)
    assert f'value="{form["name"]}"' in response.text
    assert Player.objects.count() == 1


def test_logging_in_on_another_device_continues_the_running_game(daily):
    game, _ = entering.enter(member(), daily)
    assert browser().post("/login", {**ADA, "name": " aDA "}).url == f"/games/{game.id}"


def test_a_guest_who_peeked_is_offered_no_ranked_game_after_logging_in(daily):
    member()
    peeker = guest("Peeker")
    entering.peek(peeker, daily)
    client = browser(peeker)
    page = words(client.post("/login", ADA, follow=True))
    assert "Ada" in page
    assert "Play unranked" in page
    assert client.post("/api/v1/races/today/games").json()["ranked"] is False


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/watch", "/watch"),
        ("https://elsewhere.invalid/", "/"),
        ("//elsewhere.invalid", "/"),
        ("/\\elsewhere.invalid", "/"),
        ("/a\nb", "/"),
        ("watch", "/"),
    ],
)
def test_logging_in_leads_only_to_pages_of_this_site(wanted, reached):
    member()
    assert browser().post("/login", {**ADA, "next": wanted}).url == reached


def test_repeated_wrong_passwords_are_throttled(settings):
    member("Throttled")
    settings.RANKFILE_RATE_LIMITS = True
    client, wrong = browser(), {"name": "Throttled", "password": "wrong"}
    assert {client.post("/login", wrong).status_code for _ in range(10)} == {400}
    refused = client.post("/login", {**wrong, "password": PASSWORD})
    assert refused.status_code == 429
    assert int(refused["Retry-After"]) > 0
    assert logged_in_as(client) is None


def test_logging_out_takes_a_post_and_withdraws_open_sockets():
    ada = member()
    client = browser(ada)
    before = Player.objects.get().access_version
    client.get("/logout")
    assert logged_in_as(client) == ada.id
    client.post("/logout")
    assert logged_in_as(client) is None
    assert Player.objects.get().access_version > before


@pytest.mark.parametrize("path", ["/login", "/signup", "/logout", "/account/delete"])
def test_forms_need_the_csrf_token(path):
    client = Client(enforce_csrf_checks=True)
    client.force_login(guest().player)
    assert client.post(path, ADA).status_code == 403


def test_the_account_page_sends_a_stranger_to_log_in():
    for path in ("/account", "/account/games.zip"):
        assert browser().get(path).url == f"/login?next={path}"
    assert browser().post("/account/name", {"name": "Eve"}).url == "/account"


def test_the_login_page_says_what_comes_over_and_it_can_be_declined(daily):
    ada, stranger = member(), guest("Sly Fox 28")
    race_to(stranger, daily, 1)
    client = browser(stranger)
    page = words(client.get("/login"))
    assert "played here as Sly Fox 28 : 1 game 1 race entry." in page
    assert "take over" not in words(browser(guest("New")).get("/login"))
    declined = {**ADA, "leave_guest": "on"}
    assert 'guest" checked' in client.post("/login", {**declined, "password": "slip"}).text
    client.post("/login", declined)
    assert (logged_in_as(client), ada.player.games.count()) == (ada.id, 0)


@pytest.mark.parametrize("members_only", [False, True])
@pytest.mark.parametrize("as_guest", [False, True])
def test_a_sign_up_whose_answer_was_lost_can_be_sent_again(settings, as_guest, members_only):
    visitor = guest("Someone") if as_guest else None
    first, second = browser(visitor), browser()
    first.get("/signup")
    second.cookies = deepcopy(first.cookies)
    settings.RANKFILE_INVITATION_ONLY = members_only
    form = {"name": "Ada", "invitation": Invitation.objects.create().code, **TWICE}
    assert [client.post("/signup", form).url for client in (first, second)] == ["/", "/"]
    assert logged_in_as(second) == Player.objects.get().id
    assert second.get("/account").status_code == 200


def test_a_sign_up_that_overlaps_its_twin_leaves_the_password_as_it_is():
    early = guest("Someone")
    late = Visitor(Player.objects.get())
    hashed = accounts.sign_up(early, "Ada", PASSWORD, browser="one").password
    with pytest.raises(Conflict):
        accounts.sign_up(late, "Ada", PASSWORD, browser="one")
    assert accounts.just_signed_up(late, "Ada", PASSWORD, "one").password == hashed
    assert accounts.just_signed_up(Visitor(), "Ada", PASSWORD, "another") is None


def test_reloading_a_new_token_makes_no_other():
    ada = member()
    client, form = browser(ada), {"label": "bot", "csrfmiddlewaretoken": "this page's"}
    client.post("/account/tokens", form)
    assert "made already" in words(client.post("/account/tokens", form, follow=True))
    client.post("/account/tokens", {**form, "csrfmiddlewaretoken": "the next page's"})
    assert ada.player.tokens.count() == 2


def test_the_only_organiser_is_warned_and_must_agree_before_deletion():
    client = browser(Visitor(Player.objects.create_superuser("Boss", PASSWORD)))
    assert "only organiser" in words(client.get("/account"))
    assert client.post("/account/delete", {"current": PASSWORD}).status_code == 409
    second = Player.objects.create_superuser("Deputy", PASSWORD)
    assert "only organiser" not in words(client.get("/account"))
    second.delete()
    assert client.post("/account/delete", {"current": PASSWORD, "abandon": "on"}).url == "/"


def test_an_invitation_may_be_pasted_as_its_link_and_a_used_one_says_so_at_once(settings):
    settings.RANKFILE_INVITATION_ONLY = True
    link = f"/signup?invitation={Invitation.objects.create().code}"
    assert "has been used" not in words(browser().get(link))
    pasted = {"name": "Ada", "invitation": f" <https://cards.example.org{link}>. ", **TWICE}
    assert browser().post("/signup", pasted).url == "/"
    assert "has been used" in words(browser().get(link))


def test_a_refused_name_stays_in_the_form_and_changes_nothing():
    member("Ada")
    bob = guest("Bob")
    response = browser(bob).post("/account/name", {"name": "ada"})
    assert response.status_code == 409
    assert 'value="ada"' in response.text
    assert Player.objects.get(id=bob.id).name == "Bob"


def test_changing_the_password_logs_out_only_the_other_devices():
    ada = member()
    here, there = browser(ada), browser(ada)
    new = {"password": "a brand new one", "again": "a brand new one"}
    refused = here.post("/account/password", {"current": "wrong", **new})
    assert "not your current password" in words(refused)
    here.post("/account/password", {"current": PASSWORD, **new})
    assert (here.get("/account").status_code, there.get("/account").status_code) == (200, 302)
    assert browser().post("/login", {"name": "Ada", **new}).status_code == 302


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it():
    ada = member()
    client = browser(ada)
    issued = client.post("/account/tokens", {"label": "my bot"})
    secret = re.search(r'value="(rf_[^"]+)"', issued.text)[1]
    assert "no-store" in issued["Cache-Control"]
    assert secret not in client.get("/account").text

    def play():
        bearer = {"Authorization": f"Bearer {secret}"}
        return Client().post("/api/v1/games", {}, "application/json", headers=bearer).status_code

    revoke = f"/account/tokens/{ada.player.tokens.get().id}/revoke"
    browser(guest("Eve")).post(revoke)
    assert client.post(f"/account/tokens/{10**30}/revoke").status_code == 302
    assert play() == 201
    client.post(revoke)
    assert play() == 401


def test_the_download_holds_a_record_of_each_ended_game_and_no_running_one(daily):
    ada = guest()
    ended = act(practice.start(ada, "1"), ["s", "resign"])
    entering.enter(ada, daily)
    archive = zipfile.ZipFile(io.BytesIO(browser(ada).get("/account/games.zip").getvalue()))
    assert archive.namelist() == [f"{daily.id}-{ended.id}.rfg"]
    record = read_record(archive.read(archive.namelist()[0]))
    assert (record.deal, [event.action for event in record.events]) == ("1", ["s", "resign"])


def test_deletion_needs_the_password_and_leaves_the_games_nameless(daily):
    ada = member()
    race_to(ada, daily, 3)
    client = browser(ada)
    assert client.post("/account/delete", {"current": "wrong"}).status_code == 403
    client.post("/account/delete", {"current": PASSWORD})
    assert logged_in_as(client) is None
    assert client.get(f"/players/{ada.id}").status_code == 404
    games = words(client.get("/games"))
    assert "Deleted player" in games
    assert "Ada" not in games


def test_an_invitation_link_admits_one_member(settings):
    settings.RANKFILE_INVITATION_ONLY = True
    code = Invitation.objects.create().code
    client = browser()
    assert "unused invitation" in words(client.post("/signup", {"name": "Ada", **TWICE}))
    assert f'value="{code}"' in client.get(f"/signup?invitation={code}").text
    home = client.post("/signup", {"name": "Ada", "invitation": code, **TWICE}, follow=True)
    assert "One ranked try" in words(home)
    again = browser().post("/signup", {"name": "Bob", "invitation": code, **TWICE})
    assert again.status_code == 403


@pytest.mark.parametrize("path", ["/", "/races/today", "/practice", "/deals/1", "/import"])
def test_an_invitation_only_server_offers_a_guest_a_log_in_and_no_game(settings, path):
    client = browser(guest())
    settings.RANKFILE_INVITATION_ONLY = True
    response = client.get(path)
    assert "Log in to play" in words(response)
    assert not re.search(r"data-(opens|creates-race)(?![^>]*disabled)", response.text)

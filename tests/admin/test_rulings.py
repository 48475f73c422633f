"""What an organiser can do, and who counts as one."""

import re

import pytest

from games.messages.requests import NewLeague, NewRace
from games.models import Game, GameEvent, Invitation, Player, Race
from games.services.leagues import leagues
from games.services.play import practice
from games.services.players import players, statistics
from games.services.races import friends, listing
from games.services.standings import standings
from tests.pages.browsing import PASSWORD, browser, logged_in_as, member, words
from tests.support.acting import guest, race_to


def act_on(desk, table, action, *ids, **fields):
    form = {"action": action, "_selected_action": ids, "index": 0, **fields}
    return desk.post(f"/admin/games/{table}/", form, follow=True)


def test_the_admin_logs_in_only_through_the_sites_own_form(boss):
    client = browser()
    client.post("/admin/login/", {"username": "Boss", "password": PASSWORD})
    assert logged_in_as(client) is None
    asked = client.get("/admin/games/game/", follow=True)
    assert asked.redirect_chain[-1][0] == "/login?next=/admin/games/game/"
    form = {"name": "Boss", "password": PASSWORD, "next": "/admin/"}
    assert "Organise" in words(client.post("/login", form, follow=True))


def test_a_member_is_told_that_the_admin_is_for_organisers(daily):
    assert "for organisers" in words(browser(member()).get("/admin/", follow=True))


def test_logging_out_of_the_admin_withdraws_open_sockets(desk):
    desk.post("/admin/logout/")
    assert logged_in_as(desk) is None
    assert Player.objects.get().access_version == 1


def test_renaming_follows_the_rules_for_names(desk):
    ada, namesake = member("Ada"), guest("Grace")
    page = f"/admin/games/player/{ada.id}/change/"
    assert "belongs to an account" in words(desk.post(page, {"name": "BOSS"}))
    assert desk.post(page, {"name": "Grace"}).status_code == 302
    assert Player.objects.get(id=namesake.id).name != "Grace"
    assert browser().post("/login", {"name": "grace", "password": PASSWORD}).status_code == 302


def test_an_account_can_be_made_an_organiser_and_a_guest_cannot(desk):
    ada, bob = member("Ada"), guest("Bob")
    for visitor in (ada, bob):
        form = {"name": visitor.player.name, "is_staff": "on"}
        desk.post(f"/admin/games/player/{visitor.id}/change/", form)
    assert browser(ada).get("/admin/games/game/").status_code == 200
    assert browser(bob).get("/admin/games/game/").status_code == 302


def test_a_ban_shuts_a_player_out_until_it_is_lifted_and_spares_the_organiser(desk, boss):
    ada = member()
    hers = browser(ada)
    assert "cannot ban yourself" in words(act_on(desk, "player", "ban", ada.id, boss.id))
    assert hers.get("/account").status_code == 302
    assert "been banned" in words(hers.get("/"))
    hers = browser()
    assert "been banned" in words(hers.post("/login", {"name": "Ada", "password": PASSWORD}))
    assert "do not match" in words(hers.post("/login", {"name": "Ada", "password": "a guess"}))
    act_on(desk, "player", "lift_ban", ada.id)
    assert hers.post("/login", {"name": "Ada", "password": PASSWORD}).status_code == 302


def test_the_house_bot_cannot_be_banned(desk):
    act_on(desk, "player", "ban", players.house_bot().id)
    assert players.house_bot().is_active


def test_a_reset_password_is_shown_once_and_replaces_the_old(desk):
    ada, bob = member("Ada"), guest("Bob")
    hers = browser(ada)
    shown, reloaded = (
        act_on(desk, "player", "reset_password", ada.id, bob.id, csrfmiddlewaretoken="one page's")
        for _ in range(2)
    )
    assert "reset already" in words(reloaded)
    (password,) = re.findall(r"<code>(.+?)</code>", shown.text)
    assert "Bob has no account" in words(shown)
    assert password not in desk.get(f"/admin/games/player/{ada.id}/history/").text
    assert hers.get("/account").status_code == 302
    assert hers.post("/login", {"name": "Ada", "password": password}).status_code == 302


def test_voiding_keeps_the_game_and_standings_and_statistics_follow(desk, daily):
    ada = guest()
    game, unranked = race_to(ada, daily, 3), practice.start(ada, "1")
    told = words(act_on(desk, "game", "void", game.id, unranked.id, reason="Two browsers"))
    assert "Voided 1 result" in told
    assert "Only a ranked game" in told
    assert (standings.top(daily)["rows"], statistics.of(ada.player).ended) == ([], 0)
    assert "Two browsers" in words(desk.get(f"/admin/games/game/{game.id}/change/"))
    act_on(desk, "game", "restore", game.id)
    assert [row["game"] for row in standings.top(daily)["rows"]] == [game.id]


def test_an_organiser_can_take_a_race_and_its_title_out_of_public_view(desk, daily):
    race = friends.create(guest(), NewRace(title="Rude words", listed=True))
    assert "always listed" in words(act_on(desk, "race", "unlist", race.id, daily.id))
    race.refresh_from_db()
    assert (race.title, listing.page(None)[0]) == ("", [daily])


def test_an_invitation_gives_a_link_to_send(desk):
    listed = desk.post("/admin/games/invitation/add/", {"note": "For Ada"}, follow=True)
    code = Invitation.objects.get(note="For Ada").code
    assert f"http://testserver/signup?invitation={code}" in words(listed)
    desk.post(f"/admin/games/invitation/{code}/delete/", {"post": "yes"})
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("model", [Game, GameEvent, Race])
def test_games_events_and_races_cannot_be_added_changed_or_deleted(desk, daily, model):
    race_to(guest(), daily, 1)
    before, row = list(model.objects.values()), model.objects.first().pk
    table = model._meta.model_name
    for tail in ("add", f"{row}/change", f"{row}/delete"):
        assert desk.post(f"/admin/games/{table}/{tail}/", {"post": "yes"}).status_code == 403
    act_on(desk, table, "delete_selected", row, post="yes")
    assert list(model.objects.values()) == before


def test_an_organiser_sees_leagues_and_can_take_down_a_name(desk):
    league = leagues.create(guest(), NewLeague(name="Rude words"))
    assert "Rude words" in words(desk.get("/admin/games/league/", {"q": "rude"}))
    act_on(desk, "league", "take_down_name", league.id)
    assert "Rude" not in browser().get(f"/leagues/{league.id}").text

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, Malformed, RateLimited, Unauthenticated, Veiled
from games.models import Game, Invitation, Player, Token
from games.services.play import practice
from games.services.players import accounts, merging, organiser, players, statistics, tokens
from games.services.races import entering, lifecycle
from games.services.standings import standings
from games.services.study import records
from games.services.visitors import Visitor
from tests.support.acting import assert_verified, guest, race_to

pytestmark = pytest.mark.django_db(transaction=True)

PASSWORD = "quince-marmalade"


@pytest.fixture
def ada():
    return Visitor(accounts.sign_up(Visitor(), "Ada", PASSWORD))


def log_in(visitor):
    accounts.log_in(visitor, "ADA", PASSWORD)
    assert_verified()
    return list(Game.objects.filter(ranked=True))


def test_a_guest_who_signs_up_keeps_their_games_and_streak(daily):
    visitor = guest("Someone")
    game = race_to(visitor, daily, 2)
    account = accounts.sign_up(visitor, "Grace", PASSWORD)
    assert (list(account.games.all()), statistics.of(account).streak) == ([game], 1)
    assert accounts.log_in(Visitor(), "grace", PASSWORD)[0] == account


def test_a_guest_who_raced_and_logs_in_gets_no_fresh_ranked_game(daily, ada):
    visitor = guest("Someone")
    game = race_to(visitor, daily, 2)
    assert log_in(visitor) == [game]
    assert standings.row_of(daily, ada.id)["game"] == game.id
    assert not entering.enter(ada, daily)[0].ranked


def test_a_guest_who_peeked_and_logs_in_gets_no_fresh_ranked_game(daily, ada):
    visitor = guest("Someone")
    entering.peek(visitor, daily)
    log_in(visitor)
    assert not entering.enter(ada, daily)[0].ranked


@pytest.mark.parametrize(
    ("guest_first", "guests_cards", "voided", "guests_stands"),
    [
        (True, 9, None, True),
        (True, 1, None, False),
        (False, 9, None, False),
        (True, 9, "guest", False),
        (True, 9, "account", False),
    ],
)
def test_in_an_open_race_a_guests_try_stands_only_if_it_was_first_and_better(
    daily, ada, guest_first, guests_cards, voided, guests_stands
):
    visitor = guest("Someone")
    order = [("guest", visitor, guests_cards), ("account", ada, 2)][:: 1 if guest_first else -1]
    games = {whose: race_to(who, daily, cards) for whose, who, cards in order}
    if voided:
        organiser.set_voided(games[voided], voided=True)
    assert log_in(visitor) == [games["guest" if guests_stands else "account"]]
    assert ada.player.games.count() == 2
    assert not Player.objects.filter(id=visitor.id).exists()


@pytest.mark.parametrize("order", ["peek play end", "play peek end", "play peek", "play end peek"])
def test_a_peek_on_another_device_leaves_the_accounts_entry_standing(daily, ada, order):
    visitor = guest("Someone")
    steps = {
        "peek": lambda: entering.peek(visitor, daily),
        "play": lambda: entering.enter(ada, daily),
        "end": lambda: race_to(ada, daily, 1),
    }
    for step in order.split():
        steps[step]()
    assert log_in(visitor) == [ada.player.games.get()]


def test_a_second_result_in_a_closed_race_stays_under_the_guests_name(daily, ada):
    visitor = guest("Phone")
    token = tokens.issue(visitor.player)
    resigned, won = race_to(visitor, daily, 0), race_to(ada, daily, 104)
    practised = practice.start(visitor)
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        before = standings.top(lifecycle.settled(daily.id))
        assert set(log_in(visitor)) == {resigned, won}
        assert standings.top(lifecycle.settled(daily.id)) == before
    assert before["state"] == "closed"
    assert [row["player"]["name"] for row in before["rows"]] == ["Ada", "Phone"]
    assert set(ada.player.games.all()) == {won, practised}
    assert Player.objects.get(id=visitor.id).password != visitor.player.password
    with pytest.raises(Unauthenticated):
        tokens.bearer(f"Bearer {token}")


def test_someone_on_a_shared_computer_can_leave_its_guest_behind(daily, ada):
    visitor = guest("Someone")
    game = race_to(visitor, daily, 2)
    assert merging.holdings(visitor.player) == merging.Holdings(1, 1, 0, 0)
    accounts.log_in(visitor, "Ada", PASSWORD, bring_guest=False)
    assert visitor.player.games.get() == game
    assert entering.enter(ada, daily)[0].ranked


def test_a_merged_game_does_not_give_its_deck_to_someone_still_racing(daily, ada):
    running, _ = entering.enter(ada, daily)
    visitor = guest("Someone")
    ended = race_to(visitor, daily, 1)
    log_in(visitor)
    assert entering.enter(ada, daily) == (running, False)
    with pytest.raises(Veiled):
        records.export(Game.objects.get(id=ended.id), ada.id)
    assert list(records.export_all(ada.player)) == []


@pytest.mark.parametrize("name", ["ada", "ADA", " Ada ", "Ａｄａ", "A\u200dda", "house BOT"])
def test_an_accounts_name_cannot_be_taken_in_any_case(ada, name):
    for take in (
        lambda: guest(name),
        lambda: players.rename(guest("Other").player, name),
        lambda: accounts.sign_up(Visitor(), name, PASSWORD),
    ):
        with pytest.raises(Conflict, match="Choose another"):
            take()


def test_a_guest_gives_way_to_a_new_account_of_the_same_name():
    earlier = guest("Straße").player
    accounts.sign_up(Visitor(), "STRASSE", PASSWORD)
    earlier.refresh_from_db()
    assert earlier.name.startswith("Straße ")


@pytest.mark.parametrize("name", ["李明", "Ольга", "می\u200cخواهم", "<b>&'\"", "ﷺ" * 24])
def test_a_name_may_be_in_any_script(name):
    assert accounts.sign_up(Visitor(), name, PASSWORD).name == name
    assert accounts.log_in(Visitor(), name, PASSWORD)[0].name == name


@pytest.mark.parametrize(
    "name",
    ["", "A", "  A ", "x" * 25, "A\0B", "\u202eAB", "\u3164\u3164", "\u200d\u200d", "A\ud800"],
)
def test_a_name_that_cannot_be_read_is_refused(db, name):
    with pytest.raises(Malformed):
        guest(name)


def test_guessing_passwords_is_throttled_but_logging_in_is_not(ada, settings):
    settings.RANKFILE_RATE_LIMITS = True
    here = Visitor(None, "192.0.2.1")
    for _ in range(15):
        accounts.log_in(here, "Ada", PASSWORD)
    for _ in range(10):
        with pytest.raises(Unauthenticated):
            accounts.log_in(here, "Ada", "a guess")
    with pytest.raises(RateLimited):
        accounts.log_in(here, "Ada", PASSWORD)
    assert accounts.log_in(Visitor(None, "192.0.2.2"), "Ada", PASSWORD)[0] == ada.player


def test_a_password_changes_only_with_the_old_one(ada):
    with pytest.raises(Forbidden):
        accounts.change_password(ada, "wrong", "damson-and-cheese")
    with pytest.raises(Malformed, match="too common"):
        accounts.change_password(ada, PASSWORD, "password1")
    accounts.change_password(ada, PASSWORD, "damson-and-cheese")
    assert accounts.log_in(Visitor(), "Ada", "damson-and-cheese")[0] == ada.player


def test_a_token_is_stored_hashed_and_ends_with_a_revocation_or_a_ban(ada):
    kept, revoked = (tokens.issue(ada.player, label) for label in ("kept", "revoked"))
    assert kept not in str(list(Token.objects.values()))
    tokens.revoke(ada.player, Token.objects.get(label="revoked").id)
    assert tokens.bearer(f"Bearer {kept}") == ada.player
    with pytest.raises(Unauthenticated):
        tokens.bearer(f"Bearer {revoked}")
    organiser.set_banned(ada.player, banned=True)
    with pytest.raises(Unauthenticated):
        tokens.bearer(f"Bearer {kept}")


def test_deletion_leaves_the_games_standing_but_anonymous(daily, ada):
    game = race_to(ada, daily, 4)
    records.import_(ada, b'[Player "Ada"] [Deal "1"] s')
    tokens.issue(ada.player)
    accounts.delete(ada, PASSWORD)
    (row,) = standings.top(daily)["rows"]
    assert (row["game"], row["player"]["name"]) == (game.id, "Deleted player")
    everything = str([list(table.objects.values()) for table in (Player, Game, Token)])
    assert "'Ada'" not in everything
    assert ada.id not in everything


def test_an_invitation_lets_one_person_in(settings):
    settings.RANKFILE_INVITATION_ONLY = True
    code = Invitation.objects.create().code
    with pytest.raises(Forbidden, match="invitation"):
        accounts.sign_up(Visitor(), "Grace", PASSWORD)
    accounts.sign_up(Visitor(), "Grace", PASSWORD, code)
    with pytest.raises(Forbidden, match="invitation"):
        accounts.sign_up(Visitor(), "Hedy", PASSWORD, code)
    assert Player.objects.count() == 1

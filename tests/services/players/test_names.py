"""Which names may be taken, and how they are found."""

import pytest

from games.engine.errors import Conflict, Malformed
from games.models import Player
from games.models.names import clean_title, name_key
from games.services.players import accounts, players
from games.services.visitors import Visitor
from tests.support.acting import guest

pytestmark = pytest.mark.django_db

PASSWORD = "quince-marmalade"


def stored(name):
    """An account whose name has passed no check."""
    player = Player(name=name, username=name_key(name))
    player.set_password(PASSWORD)
    player.save()
    return player


@pytest.mark.parametrize(
    ("account", "twin"),
    [
        ("Paula", "P\u0430ul\u0430"),
        ("Paula", "PauIa"),
        ("Paula", "Pau1a"),
        ("Paula", "Paula\U000e0100"),
        ("Mia", "MI\u0410"),
        ("Paula", "pauIa"),
        ("Ivan", "iv\u0430n"),
        ("ivan", "Iv\u0430n"),
        ("Ian", "lan"),
        ("Soren", "S\u043eren"),
        ("leo", "L\u0435o"),
        ("McDonald", "\u041ccdonald"),
        ("Anyone", "\u041douse Bot"),
        ("Ольга", "Oльгa"),
        ("O'Neil", "O’Neil"),
        ("Anyone", "H\u03bfuse b\u043et"),
    ],
)
def test_nobody_takes_a_name_that_looks_like_an_accounts(account, twin):
    stored(account)
    for take in (
        lambda: guest(twin),
        lambda: players.rename(guest("Other").player, twin),
        lambda: accounts.sign_up(Visitor(), twin, PASSWORD),
    ):
        with pytest.raises(Conflict, match="looks too like"):
            take()


def test_names_that_only_resemble_each_other_are_all_welcome():
    for name in [
        "Zoe",
        "Zoë",
        "Ali",
        "All",
        "Olga",
        "Ольга",
        "Bot 1",
        "Bot 2",
        "😀😀",
        "😎😎",
        "जी",
    ]:
        stored(players.available(name))
    assert Player.objects.count() == 11


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "pair", [("Soren", "Søren"), ("Lukasz", "Łukasz"), ("Francois", "François"), ("Ian", "Lan")]
)
def test_an_ordinary_name_is_accepted_beside_its_neighbour(pair, step):
    first, second = pair[::step]
    neighbour = guest(second).player
    accounts.sign_up(Visitor(), first, PASSWORD)
    neighbour.refresh_from_db()
    assert neighbour.name == second
    assert accounts.sign_up(Visitor(), second, PASSWORD).name == second


def test_a_guest_gives_way_to_a_new_account_that_they_look_like():
    earlier = guest("P\u0430ul\u0430").player
    accounts.sign_up(Visitor(), "Paula", PASSWORD)
    earlier.refresh_from_db()
    assert earlier.name.startswith("P\u0430ul\u0430 ")
    assert players.matching(earlier.name) == [earlier]


@pytest.mark.parametrize(
    "text", ["\u17b4\u17b5", "\u0301\u0301\u0301", "Ada\u17b4", "\ue000\ue001", "\U0001d159" * 2]
)
def test_a_name_or_title_that_draws_nothing_is_refused(text):
    for take in (guest, lambda text: clean_title(text, "title")):
        with pytest.raises(Malformed, match="visible"):
            take(text)


@pytest.mark.parametrize("pasted", ["\u200fדנה", "\u202bדנה\u202c", "\u2067דנה\u2069 \u200e"])
def test_a_pasted_name_loses_its_direction_marks(pasted):
    account = accounts.sign_up(Visitor(), pasted, PASSWORD)
    assert account.name == "דנה"
    assert accounts.log_in(Visitor(), pasted, PASSWORD)[0] == account
    assert players.matching(pasted) == [account]


@pytest.mark.parametrize("name", ["P\u0430ul\u0430", "\u17b4\u17b5", "\u0301\u0301\u0301"])
def test_a_stored_name_that_would_now_be_refused_keeps_working(name):
    paula, old = stored("Paula"), stored(name)
    assert accounts.log_in(Visitor(), name, PASSWORD)[0] == old
    assert accounts.log_in(Visitor(), "paula", PASSWORD)[0] == paula
    players.rename(old, name)
    assert players.matching(name) == [old]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zoe", ["Zoe", "Zoë"]),
        ("ZOË", ["Zoë", "Zoe"]),
        ("lukas", ["Łukasz"]),
        ("soren", ["Søren"]),
        ("νικος", ["Νίκος"]),
        ("семен", ["Семён"]),
        ("李", ["李明"]),
        ("%", []),
    ],
)
def test_a_search_ignores_accents_and_puts_the_name_as_typed_first(typed, found):
    for name in ["Zoë", "Zoe", "Łukasz", "Søren", "Νίκος", "Семён", "李明"]:
        guest(name)
    assert [player.name for player in players.matching(typed)] == found

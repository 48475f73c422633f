import pytest
from django.utils import timezone

from games.engine.deals import deck_of
from games.engine.errors import Veiled
from games.models import Digest
from games.services.broadcast import reports
from games.services.players import organiser
from games.services.races import entering
from games.services.visitors import Visitor
from tests.support import seed
from tests.support.acting import act, guest
from tests.support.waiting import until
from tests.winning import DEAL, LINE

TURNS = [at for at, move in enumerate(LINE, 1) if move == "s"]
# The winning line plays the fifth card of the stock straight home.
TURN = 5


def report(visitor, race):
    return until(lambda: "people" in (reply := reports.report(visitor, race)) and reply)


def raced(clock, race, actions, ms_a_move, **who):
    """The clock moves on only before each sixteenth turn of the stock, and the last move."""
    game, _ = entering.enter(visitor := guest(**who), race)
    done = 0
    for upto in sorted({*(at for at in TURNS[15::16] if at < len(actions)), len(actions)}):
        clock.shift((upto - done) * ms_a_move / 1000)
        act(game, actions[done:upto])
        done = upto
    return visitor, game


@pytest.fixture
def race(clock):
    return seed.daily(timezone.localdate())


def test_a_report_is_of_the_people_whose_ranked_game_has_ended_and_counts(clock, race):
    with pytest.raises(Veiled):
        reports.report(Visitor(), race)
    _, quickest = raced(clock, race, LINE, 1000)
    for pace in (2000, 6000):
        raced(clock, race, LINE, pace)
    raced(clock, race, LINE, 500, bot=True)
    running, _ = raced(clock, race, LINE[:90], 1000)
    you, game = raced(clock, race, [*LINE[: TURNS[20]], "resign"], 3000)
    with pytest.raises(Veiled):
        reports.report(running, race)

    found = report(you, race)
    assert (found["people"], found["cleared"], found["median_ms"]) == (4, 3, 2000 * len(LINE))
    assert found["splits"] == [
        {"stock": stock, "median_ms": 2000 * at, "best_ms": 1000 * at, "you_ms": yours}
        for stock, at, yours in zip(
            (48, 32, 16, 0), TURNS[15::16], (3000 * TURNS[15], None, None, None), strict=True
        )
    ]
    assert (found["turning_point"], found["you"]["game"]) == (None, game.id)
    assert [each["stock"] for each in found["chances"]] == list(range(64, -1, -2))
    assert [each["you"] is not None for each in found["chances"]] == [True] * 11 + [False] * 22

    stored = list(Digest.objects.values())
    organiser.set_voided(quickest, voided=True)
    assert reports.report(you, race)["splits"][0]["best_ms"] == 2000 * TURNS[15]
    assert list(Digest.objects.values()) == stored


def test_the_turning_point_names_the_card_and_leads_to_your_own_game_there(clock, race):
    turned = TURNS[TURN - 1]
    assert LINE[turned] == "w^"
    for _ in range(5):
        raced(clock, race, LINE, 1000)
        you, game = raced(clock, race, [*LINE[:turned], "s", "resign"], 1000)
    found = report(you, race)
    assert found["turning_point"] == {
        "turn": TURN,
        "card": deck_of(DEAL)[39 + TURN],
        "played": {"people": 5, "cleared": 5},
        "buried": {"people": 5, "cleared": 0},
    }
    assert found["you"] == {"game": game.id, "seq": turned, "choice": "buried"}

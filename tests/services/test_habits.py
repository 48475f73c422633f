from games.models import Analysis
from games.services.play import practice
from games.services.study import habits, records
from tests.support.acting import act, guest


def analysed(game, *points):
    mistakes = [{"seq": seq, "point": point} for seq, point in enumerate(points, 1)]
    Analysis.objects.create(game=game, version=1, mistakes=mistakes)
    return game


def ended(visitor):
    return act(practice.start(visitor, "1", None, None), ["s", "s", "s", "resign"])


def test_habits_count_the_points_that_a_players_own_recent_moves_broke(
    transactional_db, monkeypatch, django_assert_num_queries
):
    ada, bea = guest(), guest("Bea")
    first = analysed(ended(ada), 1, 3)
    second = analysed(ended(ada), 3, 4, 3)
    ended(ada)
    analysed(records.import_(ada, b'[Deal "1"] s s'), 5)
    borrowed = analysed(ended(bea), 2, 2)
    fork = analysed(act(practice.fork(ada, borrowed, 2), ["s", "resign"]), 2, 2, 4)

    with django_assert_num_queries(1):
        found = habits.of(ada.id)
    assert found.analysed == 3
    assert [(habit.point, habit.times) for habit in found.broken] == [(3, 3), (4, 2), (1, 1)]
    examples = [(slip.game, slip.mistake["seq"]) for slip in found.broken[0].examples]
    assert examples == [(second, 1), (second, 3), (first, 2)]

    monkeypatch.setattr(habits, "RECENT_GAMES", 1)
    (habit,) = habits.of(ada.id).broken
    assert [slip.game for slip in habit.examples] == [fork]

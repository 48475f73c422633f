from datetime import timedelta

import time_machine
from django.utils import timezone

from games.models import Game
from games.services.play import browse, watch
from games.services.players import organiser
from games.services.races import entering
from games.services.standings import field, ghosts, standings
from tests.support.acting import act, guest, race_to, until_home
from tests.winning import LINE


def run(race, name, cards, seconds, **kind):
    """Get this many cards home, all at this point on the clock."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        visitor = guest(name, **kind)
        game, _ = entering.enter(visitor, race)
        clock.shift(seconds)
        act(game, until_home(cards))
    return visitor, game


def places(rows):
    return [(row["place"], row["home"], row["time_ms"]) for row in rows]


def test_more_cards_then_less_time_decide_ties_share_and_bots_take_no_place(daily):
    run(daily, "Slow", 5, 9)
    run(daily, "Few", 2, 1)
    run(daily, "Bot", 9, 1, bot=True)
    run(daily, "Tied", 5, 4)
    tied, _ = run(daily, "Tied too", 5, 4)
    page = standings.page(daily, tied.id)
    assert places(page["rows"]) == [
        (None, 9, 1000),
        (1, 5, 4000),
        (1, 5, 4000),
        (3, 5, 9000),
        (4, 2, 1000),
    ]
    assert (page["players"], page["you"]["place"], page["next"]) == (5, 1, None)


def test_a_standing_is_the_most_cards_reached_and_when_it_first_was(daily):
    cards = next(n for n in range(1, 104) if until_home(n)[-1] == "w^")
    _, game = run(daily, "Ada", cards, 3)
    with time_machine.travel(timezone.now() + timedelta(seconds=20)):
        assert act(game, ["undo"]).home == cards - 1
        assert places(standings.top(daily)["rows"]) == [(1, cards, 3000)]
        act(game, ["w^", "resign"])
    assert places(standings.top(daily)["rows"]) == [(1, cards, 3000)]


def test_a_second_try_changes_no_standing(daily):
    ada = guest()
    race_to(ada, daily, 3)
    before = standings.page(daily, ada.id)
    second = race_to(ada, daily, 104)
    assert (second.ranked, second.status) == (False, "won")
    assert standings.page(daily, ada.id) == before


def test_pages_number_places_as_one_list_would_and_always_have_your_row(daily, monkeypatch):
    monkeypatch.setattr(standings, "TOP", 2)
    scores = [(4, 1), (3, 1), (3, 1), (3, 1), (3, 1), (3, 2), (1, 1)]
    runners = [run(daily, "Ada", *score)[0] for score in scores]
    run(daily, "Bot", 3, 1, bot=True)
    rows, cursor = [], None
    while cursor or not rows:
        page = standings.page(daily, runners[-1].id, cursor)
        rows, cursor = rows + page["rows"], page["next"]
        assert page["you"]["place"] == 7
    assert rows == list(standings.everyone(daily))
    assert [row["place"] for row in rows if row["place"]] == [1, 2, 2, 2, 2, 6, 7]


def test_a_voided_game_stays_but_leaves_the_standings_and_gives_no_new_chance(daily):
    cheat, other = guest("Cheat"), guest()
    game = race_to(cheat, daily, 9)
    race_to(other, daily, 2)
    organiser.set_voided(game, voided=True)
    assert [(r["place"], r["player"]["id"]) for r in standings.top(daily)["rows"]] == [
        (1, other.id)
    ]
    assert game in browse.page(browse.Search(race=daily), None)[0]
    assert not entering.enter(cheat, daily)[0].ranked
    organiser.set_voided(game, voided=False)
    assert standings.row_of(daily, other.id)["place"] == 2


def test_a_ghost_is_where_its_events_put_it_at_every_moment(daily):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        ada = guest()
        game, _ = entering.enter(ada, daily)
        for move in LINE[:50]:
            for action in [move, "undo", move] if move == "w^" else [move]:
                clock.shift(1)
                act(game, [action])
    (ghost,) = ghosts.rivals(daily, None, 0, 0)
    for frame in watch.frames(ada, game, veiled=False)["frames"]:
        for moment in (frame["elapsed_ms"], frame["elapsed_ms"] + 999):
            assert ghosts.home_at(ghost["points"], moment) == frame["progress"]["home"]


def test_the_ghosts_are_the_leader_and_those_nearest_you(daily):
    runners = {
        cards: run(daily, f"At {cards}", cards, 1)[0] for cards in (1, 2, 6, 7, 8, 9, 10, 20)
    }
    chosen = ghosts.rivals(daily, runners[8].id, elapsed_ms=5000, home=8)
    assert [track["points"][-1][1] for track in chosen] == [20, 10, 9, 7, 6]


def test_a_field_reads_again_only_the_games_that_differ(daily):
    same, scored, voided = (entering.enter(guest(), daily)[0].id for _ in range(3))
    known = field.Field(daily.id)
    known.take(known.read(None, []))
    Game.objects.filter(id=scored).update(home=1, best_home=1)
    Game.objects.filter(id=voided).update(voided=True)
    reading = known.read(None, [])
    assert [runner.game for runner in reading.runners] == [scored]
    assert set(reading.present) == {same, scored}

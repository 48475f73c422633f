"""Rows that are read as one value are the rows that Django reads."""

from games.db.bulk import among, at_once
from games.models import Game, Player
from games.services.races import entering
from games.services.standings import field
from tests.support.acting import guest


def test_text_numbers_and_booleans_come_back_as_they_are(daily):
    for name in ("Zoë 🂡", '["x", 1]', "100%s \\ null"):
        player = entering.enter(guest(), daily)[0].player
        Player.objects.filter(id=player.id).update(name=name)
    fields = ("id", "player", "player__name", "ranked", "voided", "seq")
    games = Game.objects.filter(race=daily)
    assert sorted(at_once(games, *fields)) == sorted(map(list, games.values_list(*fields)))
    assert len(at_once(games, "id")) == 3
    assert at_once(games.filter(seq=1), "id") == []


def test_any_number_of_ids_can_be_asked_for(daily):
    ada, _ = guest(), guest()
    ids = [ada.id, '"]', *map(str, range(70_000))]
    assert at_once(Player.objects.filter(id__in=among(ids)), "id") == [[ada.id]]
    assert not Player.objects.filter(id__in=among([]))


def test_a_field_reads_again_only_the_games_that_differ(daily):
    same, scored, voided = (entering.enter(guest(), daily)[0].id for _ in range(3))
    known = field.Field(daily.id)
    known.take(known.read(None, []))
    Game.objects.filter(id=scored).update(home=1, best_home=1)
    Game.objects.filter(id=voided).update(voided=True)
    reading = known.read(None, [])
    assert [runner.game for runner in reading.runners] == [scored]
    assert set(reading.present) == {same, scored}

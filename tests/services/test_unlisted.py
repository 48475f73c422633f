"""A practice game that its player asked to have unlisted."""

import pytest

from games.services.play import browse, lobby, practice
from tests.support.acting import act, guest, race_to
from tests.winning import DEAL


@pytest.mark.parametrize("deal", ["7", DEAL], ids=["on its own", "on the daily's deck"])
def test_an_unlisted_game_and_its_forks_are_in_no_list_but_their_players(daily, deal):
    ada, rival = guest(), guest("Rival")
    ranked = {race_to(who, daily, 1) for who in (ada, rival)}
    ended = act(practice.start(ada, deal, listed=False), ["s", "s", "resign"])
    own = {ended, act(practice.fork(ada, ended, 1), ["s"])}

    def lists(viewer):
        searches = [{}, {"player": ada.id}, {"race": daily}, {"deal": deal}, {"status": "playing"}]
        pages = [browse.page(browse.Search(**search), viewer) for search in searches]
        return {game for games, _ in [*pages, browse.history(ada.player, viewer)] for game in games}

    assert lists(ada.id) >= own
    for found in (lists(None), lists(rival.id), {*lobby.games(), *lobby.tiled([])}):
        assert found >= ranked
        assert not found & own

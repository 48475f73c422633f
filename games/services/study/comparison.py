"""Two games of one deal, side by side."""

from games.engine.errors import Malformed
from games.models import Game
from games.services import veil
from games.services.play import watch
from games.store import load


def pair(first_id: str, second_id: str, viewer: veil.Viewer) -> list[Game]:
    """Both games, if the viewer may see their cards and they share a deck."""
    games = [watch.settled(first_id), watch.settled(second_id)]
    for game in games:
        if game.player_id != viewer:
            veil.require_lifted(game.race, viewer)
    if len({folded.state.dealt.deck for folded in load.latest(games).values()}) > 1:
        raise Malformed("These games are on different deals. Choose two games of one deal or race.")
    return games

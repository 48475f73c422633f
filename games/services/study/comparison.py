"""Two games of one deal, side by side."""

from games.engine.errors import Malformed
from games.models import Game
from games.services import veil
from games.services.play import browse, watch
from games.store.games import load


def pair(first_id: str, second_id: str, viewer: veil.Viewer) -> list[Game]:
    """Both games, if the viewer may see their cards and they share a deck."""
    games = [watch.settled(first_id), watch.settled(second_id)]
    for game in games:
        if game.player_id != viewer:
            veil.require_lifted(game.race, viewer)
    if len({folded.state.dealt.deck for folded in load.latest(games).values()}) > 1:
        raise Malformed("These games are on different deals. Choose two games of one deal or race.")
    return games


def own_game_like(game: Game, viewer: veil.Viewer) -> Game | None:
    """The viewer's game of the same race or public deal, to set beside someone else's."""
    if viewer is None or viewer == game.player_id:
        return None
    if game.race:
        mine = Game.objects.filter(race=game.race, player=viewer)
        if found := mine.order_by("-ranked", "-created_at").first():
            return found
    deal = veil.public_deal(game)
    return own_game_of(deal, viewer) if deal else None


def own_game_of(deal: str, viewer: veil.Viewer) -> Game | None:
    """The viewer's latest game of a deal."""
    if viewer is None:
        return None
    found, _ = browse.page(browse.Search(player=viewer, deal=deal), viewer, size=1)
    return next(iter(found), None)

"""Playing a deal beside the ghost of an ended game."""

from games.engine.deals import parse_deal
from games.engine.errors import NotFound
from games.engine.game import states
from games.messages import games as shapes
from games.messages.races import Track
from games.models import Game
from games.services import veil
from games.services.play import watch
from games.services.visitors import Visitor


def game(game_id: str, deal: str) -> Game:
    """One answer for every fault, so that it confirms no guess at an open race's deal."""
    found = watch.settled(game_id)
    if found.status == Game.Status.PLAYING or veil.public_deal(found) != parse_deal(deal):
        raise NotFound("That is no ended game of this deal. Check that the link is complete.")
    return found


def ghost(visitor: Visitor, ended: Game) -> Track:
    """It holds no card. Its clock leaves out a practice game's breaks, as the table's does."""
    points: list[list[int]] = []
    for state in states(*watch.history(visitor, ended)):
        if state.home != (points[-1][1] if points else 0):
            points.append([state.elapsed_ms - state.away_ms, state.home])
    return {
        "player": shapes.player(ended.player),
        "game": ended.id,
        "status": ended.status,
        "started_at": shapes.instant(ended.started_at),
        "elapsed_ms": ended.elapsed_ms - ended.away_ms,
        "points": points,
    }

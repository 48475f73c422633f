"""Cheers, which spectators see at once and the player only after the game."""

from datetime import timedelta

from django.db.models import F

from games import clock
from games.engine.errors import Conflict, Forbidden
from games.messages.broadcasts import Cheers
from games.models import Cheer, Game
from games.runtime import bus, limits
from games.services import veil
from games.services.visitors import Visitor

# Long enough to applaud a finish.
_AFTERWARDS = timedelta(minutes=2)


def send(visitor: Visitor, game: Game, kind: str) -> Cheers:
    if game.player_id == visitor.id:
        raise Forbidden("This is your own game. Cheers are for other people's.")
    veil.require_lifted(game.race, visitor.id)
    if game.status != Game.Status.PLAYING and clock.now() > game.moved_at + _AFTERWARDS:
        raise Conflict("This game is over. Cheer one that is being played.")
    # A visitor who is nobody gets one player's allowance, and not a whole room's.
    limits.spend(limits.CHEERS, visitor.id or f"nobody@{visitor.address}")
    visitor.spend_shared(limits.CHEERS)
    row, _ = Cheer.objects.get_or_create(game=game, kind=kind)
    Cheer.objects.filter(id=row.id, count__lt=Cheer.MOST).update(count=F("count") + 1)
    bus.on_commit(bus.cheer_topic(game.id))
    return {"cheers": counts(game.id)}


def of_game(game: Game, viewer: veil.Viewer) -> Cheers:
    if game.player_id != viewer:
        veil.require_lifted(game.race, viewer)
    elif game.status == Game.Status.PLAYING:
        raise Forbidden("You will see your cheers when your game has ended.")
    return {"cheers": counts(game.id)}


def counts(game_id: str) -> dict[str, int]:
    return dict(Cheer.objects.filter(game=game_id).order_by("kind").values_list("kind", "count"))

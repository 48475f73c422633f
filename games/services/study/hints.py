"""Hints, which are worked out from the visible board alone."""

from games.engine.board import visible_board
from games.engine.errors import Conflict, Forbidden
from games.messages.games import Hint
from games.models import Game
from games.runtime import limits, workers
from games.services import veil
from games.services.visitors import Visitor
from games.solver.tasks import advise
from games.store.games import load


def hint(visitor: Visitor, game: Game) -> Hint:
    if not (game.ranked and game.player_id == visitor.id):
        veil.require_lifted(game.race, visitor.id)
    state = load.latest([game])[game.id].state
    if state.status != "playing":
        raise Conflict("This game has ended. Its review shows where it could have been won.")
    if game.ranked:
        raise Forbidden("A ranked game has no hints. Practice games and further tries do.")
    visitor.spend(limits.SEARCHES)
    advice = workers.MOVES.run(advise, visible_board(state.position))
    if advice is None:
        return {"move": None, "reason": "No move helps from here. Undo, or start a new game."}
    return {"move": advice.move, "reason": advice.reason}

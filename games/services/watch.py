"""Games as a given viewer may see them."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.game import State, states
from games.messages import games as shapes
from games.messages.frames import Frame, frame
from games.models import Game
from games.services import limits, races, veil
from games.services.lookup import by_id
from games.services.visitors import Visitor
from games.store import load

LOBBY_SIZE = 50
LOBBY_WINDOW = timedelta(minutes=2)


def rows() -> QuerySet[Game]:
    """Games with what it takes to show them, and without their bulky columns."""
    games = Game.objects.select_related("player", "race")
    return games.defer("track", "race__deck", "race__winning_line")


def find(game_id: str) -> Game:
    game = by_id(rows(), game_id, "game")
    if game.race:
        game.race = races.settle(game.race)
    return game


def find_to_replay(visitor: Visitor, game_id: str) -> Game:
    """A game whose every event is about to be read."""
    game = find(game_id)
    visitor.spend_shared(limits.REPLAYS, game.seq + 1)
    return game


def message(game: Game, state: State, *, veiled: bool) -> shapes.Game:
    source: shapes.Source | None = None
    if game.source_id is not None and game.source_seq is not None:
        source = {"game": game.source_id, "seq": game.source_seq}
    return {
        "id": game.id,
        "player": shapes.player(game.player),
        "race": game.race_id,
        "ranked": game.ranked,
        "deal": veil.public_deal(game),
        "started_at": shapes.instant(game.started_at),
        "limit_ms": state.dealt.limit_ms,
        "imported": game.imported,
        "source": source,
        "frame": frame(game.id, state, veiled=veiled),
    }


def show_all(games: Sequence[Game], viewer: veil.Viewer) -> list[shapes.Game]:
    hidden, folded = veil.hidden_from_each(games, [viewer])[viewer], load.latest(games)
    return [message(game, folded[game.id].state, veiled=game.id in hidden) for game in games]


def show(game: Game, viewer: veil.Viewer) -> shapes.Game:
    return show_all([game], viewer)[0]


def frames(game: Game, viewer: veil.Viewer, since: int = -1) -> list[Frame]:
    veiled = veil.hides(game, viewer)
    every = states(*load.history(game.id))
    return [frame(game.id, state, veiled=veiled) for state in every if state.seq > since]


def lobby() -> list[Game]:
    """The listed games that were moved most recently."""
    recent = rows().filter(moved_at__gte=timezone.now() - LOBBY_WINDOW, listed=True, imported=False)
    return list(recent.order_by("-moved_at")[:LOBBY_SIZE])

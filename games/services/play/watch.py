"""Games as a given viewer may see them."""

from collections.abc import Mapping, Sequence

from games.db.batches import batches
from games.engine.events import Dealt, Event
from games.engine.game import State, states
from games.engine.moves import NOTATION
from games.messages import games as shapes
from games.messages.frames import Frames, frame
from games.models import Game
from games.runtime import limits
from games.services import lookup, veil
from games.services.races import lifecycle
from games.services.visitors import Visitor
from games.store.games import derived, load
from games.store.games.cache import Folded

_FEW = 20


def settled(game_id: str) -> Game:
    """The game, after closing its race if that is due, which publishes the deal number."""
    game = lookup.game(game_id)
    if game.race:
        game.race = lifecycle.settle(game.race)
    return game


def history(visitor: Visitor, game: Game) -> tuple[Dealt, list[Event]]:
    """Every event of a game, charged to the visitor."""
    visitor.spend_shared(limits.REPLAYS, game.seq + 1)
    return load.history(game.id)


def to_follow(game_id: str, viewer: veil.Viewer) -> tuple[Folded, bool]:
    """A game as it stands, and whether it is veiled."""
    game = lookup.game(game_id)
    if game.race and game.player_id != viewer:
        game.race = lifecycle.settle(game.race)
    return load.latest([game])[game.id], veil.hides(game, viewer)


def is_racing(game_id: str, viewer: veil.Viewer) -> bool:
    """Whether this is the viewer's own ranked game, and running."""
    own = Game.objects.filter(player=viewer, ranked=True, status=Game.Status.PLAYING)
    return bool(viewer) and lookup.is_id(game_id) and own.filter(id=game_id).exists()


def events_after(seqs: Mapping[str, int]) -> dict[str, list[Event]]:
    """What has been stored in each of these games since the given `seq`."""
    if len(seqs) > _FEW:
        # Most will not have moved, and their rows say so more cheaply than their events.
        rows = Game.objects.values_list("id", "seq")
        stored = (row for some in batches(seqs) for row in rows.filter(id__in=some))
        seqs = {game_id: seqs[game_id] for game_id, seq in stored if seq > seqs[game_id]}
    return {game_id: tail.events for game_id, tail in load.tails(seqs).items()}


def message(game: Game, state: State, viewer: veil.Viewer, *, veiled: bool) -> shapes.Game:
    shown = frame(game.id, state, veiled=veiled)
    return {**heading(game, state.dealt, *derived.best(state), viewer), "frame": shown}


def heading(
    game: Game, dealt: Dealt, best_ms: int, best_home: int, viewer: veil.Viewer
) -> shapes.Heading:
    """Only its player hears that a game was set aside. To others it is just unranked."""
    own = viewer == game.player_id
    ranked = game.ranked and (own or not game.set_aside)
    source: shapes.Source | None = None
    if game.source_id is not None and game.source_seq is not None:
        source = {"game": game.source_id, "seq": game.source_seq}
    return {
        "id": game.id,
        "player": shapes.player(game.player),
        "race": game.race_id,
        "ranked": ranked,
        "set_aside": game.set_aside if own and game.set_aside else None,
        "best": {"home": best_home, "time_ms": best_ms} if ranked else None,
        "deal": veil.public_deal(game),
        "started_at": shapes.instant(game.started_at),
        "paused_ms": game.paused_ms,
        "limit_ms": dealt.limit_ms,
        "imported": game.imported,
        "source": source,
    }


def show_all(games: Sequence[Game], viewer: veil.Viewer) -> list[shapes.Game]:
    hidden, folded = veil.hidden_from_each(games, [viewer])[viewer], load.latest(games)
    return [
        message(game, folded[game.id].state, viewer, veiled=game.id in hidden) for game in games
    ]


def show(game: Game, viewer: veil.Viewer) -> shapes.Game:
    return show_with_moves(game, viewer)[0]


def show_with_moves(game: Game, viewer: veil.Viewer) -> tuple[shapes.Game, list[str]]:
    """Also the moves that stand, unless the game is veiled."""
    state, veiled = load.latest([game])[game.id].state, veil.hides(game, viewer)
    moves = [] if veiled else [NOTATION[step.move] for step in state.steps]
    return message(game, state, viewer, veiled=veiled), moves


def frames(visitor: Visitor, game: Game, since: int = -1, *, veiled: bool) -> Frames:
    every = states(*history(visitor, game))
    return {"frames": [frame(game.id, each, veiled=veiled) for each in every if each.seq > since]}


def track(game: Game) -> Sequence[tuple[int, int]]:
    """The clock and the cards home at each change, which anyone may know."""
    return load.latest([game])[game.id].state.track

"""Games as a given viewer may see them."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from games.db.batches import batches
from games.engine.board import visible_board
from games.engine.events import Dealt, Event
from games.engine.game import State, states
from games.engine.moves import NOTATION
from games.engine.position import take_back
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
_UNDOS = 10


class Past(TypedDict):
    """The moves that stand, and the positions that the next few undos lead to, the first last."""

    moves: list[str]
    trail: Sequence[object]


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
    state = load.latest([game])[game.id].state
    return message(game, state, viewer, veiled=veil.hides(game, viewer))


def show_with_past(game: Game, viewer: veil.Viewer) -> tuple[shapes.Game, Past]:
    """The past is empty for anyone but the player of a running game."""
    state, veiled = load.latest([game])[game.id].state, veil.hides(game, viewer)
    own = game.player_id == viewer and state.status == "playing"
    steps, position, trail = state.steps if own else (), state.position, []
    for step in reversed(steps[-_UNDOS:]):
        if step.revealed and not state.dealt.undo_reveals:
            break
        position = take_back(position, step)
        progress = {"home": position.home, "hidden": position.hidden, "stock": len(position.stock)}
        trail.append({"board": visible_board(position), "progress": progress})
    past = Past(moves=[NOTATION[step.move] for step in steps], trail=trail[::-1])
    return message(game, state, viewer, veiled=veiled), past


def frames(visitor: Visitor, game: Game, since: int = -1, *, veiled: bool) -> Frames:
    every = states(*history(visitor, game))
    return {"frames": [frame(game.id, each, veiled=veiled) for each in every if each.seq > since]}


def track(game: Game) -> Sequence[tuple[int, int]]:
    """The clock and the cards home at each change, which anyone may know."""
    return load.latest([game])[game.id].state.track

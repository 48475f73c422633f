"""Reading events and folding them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

import orjson
from django.db.models import Q, TextField
from django.db.models.functions import Cast

from games.engine.events import Dealt, Event
from games.engine.game import State, begin, evolve
from games.models import Game, GameEvent
from games.store.games import cache, codec
from games.store.games.cache import Folded

_GAMES_A_QUERY = 100


@dataclass
class Tail:
    """The events of a game after some point; `dealt` if that point was before the deal."""

    dealt: Dealt | None = None
    events: list[Event] = field(default_factory=list)


def tails(after: Mapping[str, int]) -> dict[str, Tail]:
    """For each game, the events after the given `seq`."""
    found = {game_id: Tail() for game_id in after}
    wanted = [Q(game_id=game_id, seq__gt=seq) for game_id, seq in after.items()]
    for start in range(0, len(wanted), _GAMES_A_QUERY):
        rows = (
            GameEvent.objects.filter(reduce(or_, wanted[start : start + _GAMES_A_QUERY]))
            .order_by("game_id", "seq")
            # Fetched as text, because orjson reads it several times faster than the field does.
            .values_list("game_id", "seq", "kind", Cast("payload", TextField()))
        )
        for game_id, seq, kind, payload in rows:
            if seq == 0:
                found[game_id].dealt = codec.decode_deal(orjson.loads(payload))
            else:
                found[game_id].events.append(codec.decode(seq, kind, orjson.loads(payload)))
    return found


def history(game_id: str) -> tuple[Dealt, list[Event]]:
    tail = tails({game_id: -1})[game_id]
    if tail.dealt is None:
        raise LookupError(f"Game {game_id} has no deal")
    return tail.dealt, tail.events


def latest(games: Iterable[Game]) -> dict[str, Folded]:
    """Each game folded at least as far as its row says, reading only what the cache lacks."""
    known = {game: folded.state if (folded := cache.get(game.id)) else None for game in games}
    missing = tails(
        {
            game.id: state.seq if state else -1
            for game, state in known.items()
            if state is None or state.seq < game.seq
        }
    )
    result = {}
    for game, state in known.items():
        result[game.id] = Folded.of(game, _extend(state, missing.get(game.id, Tail())))
        cache.put(result[game.id])
    return result


def refresh(game_id: str) -> Folded | None:
    """The game as the database has it now."""
    game = Game.objects.defer("track").filter(id=game_id).first()
    return latest([game])[game_id] if game else None


def _extend(state: State | None, tail: Tail) -> State:
    start = begin(tail.dealt) if tail.dealt else state
    if start is None:
        raise LookupError("A game has no deal")
    return reduce(evolve, tail.events, start)

"""Every ended game whose deck is public, as lines of JSON."""

from collections.abc import Iterator
from datetime import datetime

import orjson
from django.db.models import Q, QuerySet

from games.engine.errors import Malformed
from games.messages.games import ExportedGame
from games.models import Game, Player, Race
from games.runtime import limits
from games.services import lookup, veil
from games.services.play import watch
from games.services.visitors import Visitor
from games.store.games import load

_GAMES_A_QUERY = 50
# A few milliseconds' work.
_EVENTS_A_PART = 500


def export(
    visitor: Visitor, race: Race | None, player: Player | None, since: datetime | None
) -> Iterator[bytes]:
    """Oldest first, in parts that leave no cursor open. Any refusal comes before the first."""
    games = lookup.games().exclude(status=Game.Status.PLAYING)
    games = games.filter(Q(listed=True) | Q(player=visitor.id))
    if race:
        games = games.filter(race=race)
    if player:
        games = games.filter(player=player)
    if since and (since.tzinfo is None or not 1 < since.year < 9999):
        raise Malformed('Give "since" as an instant with its offset, as in 2026-12-01T00:00:00Z.')
    if visitor.player:
        visitor.spend(limits.EXPORTS)
    else:
        limits.spend(limits.EXPORTS, f"nobody@{visitor.address}")
    return _parts(games.order_by("created_at", "id"), since, visitor.id)


def _parts(games: QuerySet[Game], since: datetime | None, viewer: veil.Viewer) -> Iterator[bytes]:
    following = Q(created_at__gte=since) if since else Q()
    while rows := list(games.filter(following)[:_GAMES_A_QUERY]):
        last = rows[-1]
        following = Q(created_at__gt=last.created_at) | Q(id__gt=last.id)
        following &= Q(created_at__gte=last.created_at)
        part, events = [], 0
        for row in rows:
            if not veil.keeps_deck(row.race):
                part.append(row)
                events += row.seq + 1
            if events >= _EVENTS_A_PART or row is last:
                yield _lines(part, viewer)
                part, events = [], 0


def _lines(games: list[Game], viewer: veil.Viewer) -> bytes:
    tails = load.tails({game.id: -1 for game in games})
    lines = (_line(game, tails[game.id], viewer) for game in games)
    return b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines)


def _line(game: Game, tail: load.Tail, viewer: veil.Viewer) -> ExportedGame:
    if tail.dealt is None:
        raise LookupError(f"Game {game.id} has no deal")
    return {
        **watch.heading(game, tail.dealt, game.best_ms, game.best_home, viewer),
        "status": game.status,
        "deck": " ".join(tail.dealt.deck),
        "actions": [event.action for event in tail.events],
        "elapsed_ms": [event.elapsed_ms for event in tail.events],
    }

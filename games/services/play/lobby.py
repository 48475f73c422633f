"""The games being played now, as each viewer may see them."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.messages.games import Lobby
from games.models import Game
from games.services import lookup, veil
from games.services.play import watch
from games.store import load

SIZE = 50
WINDOW = timedelta(minutes=2)


def games() -> list[Game]:
    """The listed games that were moved or dealt most recently. Those with a move come first."""
    recent = lookup.games().filter(
        moved_at__gte=timezone.now() - WINDOW, listed=True, imported=False
    )
    moved = Q(seq__gt=Coalesce("source_seq", 0))
    found = list(recent.filter(moved).order_by("-moved_at")[:SIZE])
    return found + list(recent.exclude(moved).order_by("-moved_at")[: SIZE - len(found)])


def views(viewers: Collection[veil.Viewer]) -> Iterator[tuple[Lobby, list[veil.Viewer]]]:
    """Each different lobby, with the viewers who get it."""
    rows = games()
    folded = load.latest(rows)
    shapes = {
        (game.id, veiled): watch.message(game, folded[game.id].state, veiled=veiled)
        for game in rows
        for veiled in (False, True)
    }
    alike: dict[frozenset[str], list[veil.Viewer]] = {}
    for viewer, hidden in veil.hidden_from_each(rows, viewers).items():
        alike.setdefault(hidden, []).append(viewer)
    for hidden, audience in alike.items():
        shown = [shapes[game.id, game.id in hidden] for game in rows]
        yield Lobby(type="lobby", games=shown), audience

"""The games being played now, as each viewer may see them."""

from collections.abc import Collection, Iterator, Sequence

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from games import clock
from games.messages import games as shapes
from games.models import Game
from games.services import lookup, veil
from games.services.play import watch
from games.store.games import load

SIZE = 50
TILES = 4

_MOVED = Q(seq__gt=Coalesce("source_seq", 0))


def games() -> list[Game]:
    """The listed games that were moved or dealt most recently. Those with a move come first."""
    found = list(_recent().filter(_MOVED)[:SIZE])
    return found + list(_recent().exclude(_MOVED)[: SIZE - len(found)])


def tiled(earlier: Sequence[str]) -> list[Game]:
    """Running games for the home page, which keep their spots for as long as they run.

    There are enough from outside the races to fill the page for someone who is veiled.
    """
    running = _recent().filter(_MOVED, status=Game.Status.PLAYING)
    # A page of a quiet site should not cost three wide queries.
    if not running.exists():
        return []
    kept = sorted(running.filter(id__in=earlier), key=lambda game: earlier.index(game.id))
    for raced in (True, False):
        free = TILES - sum(bool(game.race_id) == raced for game in kept)
        kept += running.exclude(id__in=earlier).exclude(race__isnull=raced)[:free]
    return kept


def views(
    rows: Sequence[Game], viewers: Collection[veil.Viewer]
) -> Iterator[tuple[list[shapes.Game], list[veil.Viewer]]]:
    """Each different way in which these games are shown, with the viewers who get it."""
    folded = load.latest(rows)
    messages = {
        (game.id, veiled): watch.message(game, folded[game.id].state, None, veiled=veiled)
        for game in rows
        for veiled in (False, True)
    }
    alike: dict[frozenset[str], list[veil.Viewer]] = {}
    for viewer, hidden in veil.hidden_from_each(rows, viewers).items():
        alike.setdefault(hidden, []).append(viewer)
    for hidden, audience in alike.items():
        yield [messages[game.id, game.id in hidden] for game in rows], audience


def _recent() -> QuerySet[Game]:
    listed = lookup.games().filter(listed=True, imported=False)
    now = clock.now()
    return listed.filter(moved_at__range=(now - Game.QUIET, now + Game.QUIET)).order_by("-moved_at")

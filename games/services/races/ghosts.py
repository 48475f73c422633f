"""Entrants' cards home against their own clocks, which spoils nothing."""

import threading
from bisect import bisect_right
from typing import NamedTuple

from cachetools import TTLCache
from django.db.models import Q, QuerySet

from games.messages import games as shapes
from games.messages.races import Track
from games.models import Game, Player, Race
from games.services import veil
from games.services.races import standings

_NEAREST = 4


class _Runner(NamedTuple):
    game_id: str
    player_id: str
    points: list[list[int]]


# Everyone in a big race asks every few seconds, and choosing need not be up to the instant.
_BIG_FIELD = 100
_fields: TTLCache[str, list[_Runner]] = TTLCache(4, ttl=5)
_lock = threading.Lock()


def home_at(points: list[list[int]], elapsed_ms: int) -> int:
    passed = bisect_right(points, elapsed_ms, key=lambda point: point[0])
    return points[passed - 1][1] if passed else 0


def leaders(race: Race, viewer: veil.Viewer) -> list[Track]:
    """The top of the standings, and the viewer wherever they are."""
    games = standings.counted(race)
    tracks = _tracks(games[: standings.TOP])
    if viewer and all(track["player"]["id"] != viewer for track in tracks):
        tracks += _tracks(games.filter(entry__race=race, entry__player=viewer))
    return tracks


def rivals(race: Race, viewer: veil.Viewer, elapsed_ms: int, home: int) -> list[Track]:
    """For someone with `home` cards home at `elapsed_ms`: the leaders, neighbours and bot."""
    field = [runner for runner in _field(race) if runner.player_id != viewer]
    chosen = [runner for runner in field if runner.player_id == Player.HOUSE_BOT_ID]
    if others := [runner for runner in field if runner.player_id != Player.HOUSE_BOT_ID]:
        now = {runner.game_id: home_at(runner.points, elapsed_ms) for runner in others}
        # The leader of the standings, and whoever was furthest at this point.
        chosen += [others[0], max(others, key=lambda runner: now[runner.game_id])]
        chosen += sorted(others, key=lambda runner: abs(now[runner.game_id] - home))[:_NEAREST]
    return _tracks(standings.counted(race).filter(id__in=[runner.game_id for runner in chosen]))


def _field(race: Race) -> list[_Runner]:
    with _lock:
        field = _fields.get(race.id)
        if field is None:
            # Anyone can enter a program, so the house bot is the only one that haunts others.
            ghosts = standings.counted(race).filter(
                Q(player__bot=False) | Q(player=Player.HOUSE_BOT_ID)
            )
            rows = ghosts.values_list("id", "player_id", "track")
            field = [_Runner(*row) for row in rows]
            if len(field) > _BIG_FIELD:
                _fields[race.id] = field
        return field


def _tracks(games: QuerySet[Game]) -> list[Track]:
    return [
        {
            "player": shapes.player(game.player),
            "game": game.id,
            "status": game.status,
            "started_at": shapes.instant(game.started_at),
            "elapsed_ms": game.elapsed_ms,
            "points": game.track,
        }
        for game in games.select_related("player")
    ]

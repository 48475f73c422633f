"""Entrants' cards home against their own clocks, which spoils nothing."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from itertools import islice
from operator import attrgetter

from django.db.models import QuerySet

from games.engine.cards import DECK_SIZE
from games.messages import games as shapes
from games.messages.races import Ghost, Standing, Track
from games.models import Game, Player, Race
from games.runtime import once
from games.services import veil
from games.services.players import following
from games.services.standings import standings
from games.services.standings.field import Field, Runner, in_order

_NEAREST = 4
# A socket's ghosts are chosen from the leaders and an even spread of the rest.
_LEADERS, _SPREAD = 16, 48
_BESIDE_A_RESULT = 5


def home_at(points: list[list[int]], elapsed_ms: int) -> int:
    return _point_at(points, elapsed_ms)[1]


def leaders(race: Race, viewer: veil.Viewer) -> list[Track]:
    """The top of the standings, and the viewer wherever they are."""
    games = standings.counted(race)
    if race.closed_at:
        # A ruling changes who is in it, and anyone may change their name.
        key = race.id, tuple(games.values_list("id", "player", "player__name")[: standings.TOP])
        tracks = once.shared(key, lambda: _tracks(games[: standings.TOP]), _bytes)
    else:
        tracks = _tracks(games[: standings.TOP])
    if viewer and all(track["player"]["id"] != viewer for track in tracks):
        return tracks + _tracks(games.filter(entry__race=race, entry__player=viewer))
    return tracks


def rivals(race: Race, viewer: veil.Viewer, elapsed_ms: int, home: int) -> list[Track]:
    friends = following.ids(viewer)
    chosen = [runner.game for runner in choose(in_order(race), viewer, friends, elapsed_ms, home)]
    return _tracks(standings.counted(race).filter(id__in=chosen))


def choose(
    field: Iterable[Runner],
    viewer: veil.Viewer,
    friends: Collection[str],
    elapsed_ms: int,
    home: int,
) -> list[Runner]:
    """For someone with `home` cards home at `elapsed_ms`: leaders, the house bot and neighbours.

    Those whom they follow are the first choice of neighbours, and nobody who is away is chosen.
    `field` is in the order of the standings. Anyone can enter a program, so no other bot is chosen.
    """
    rivals = [runner for runner in field if runner.player["id"] != viewer and not runner.away]
    chosen = [runner for runner in rivals if runner.player["id"] == Player.HOUSE_BOT_ID]
    now = {each: home_at(each.points, elapsed_ms) for each in rivals if not each.player["bot"]}
    if now:
        # The leader of the standings, and whoever was furthest at this point.
        chosen += [next(iter(now)), max(now, key=now.__getitem__)]
        nearest = sorted(now, key=lambda it: (it.player["id"] not in friends, abs(now[it] - home)))
        chosen += nearest[:_NEAREST]
    return list(dict.fromkeys(chosen))


def candidates(field: Field) -> list[Runner]:
    """Few enough to choose from for each of thousands of pages."""
    present = [runner for runner in field.people if not runner.away]
    rest = present[_LEADERS:]
    bot = field.runner_for(Player.HOUSE_BOT_ID)
    spread = rest[:: 1 + len(rest) // (_SPREAD + 1)]
    return [*present[:_LEADERS], *spread, *filter(None, [bot])]


def ghost(runner: Runner, elapsed_ms: int) -> Ghost:
    """Where a runner was at this point on their own clock."""
    since, home = _point_at(runner.points, elapsed_ms)
    over = runner.status != "playing" and elapsed_ms >= runner.elapsed_ms
    status = runner.status if over or runner.status == "playing" else None
    return runner.game, runner.player["name"], runner.player["bot"], home, since, status


def beside_result(field: Field, ended: Runner) -> list[Standing]:
    """The leaders, those on either side of a game, the best to compare it with, and the bot."""
    ahead = field.places.of(ended.score) - 1
    others = (runner for runner in field.people if runner is not ended)
    leading = list(islice(others, _BESIDE_A_RESULT))
    nearby = [each for each in field.people[max(0, ahead - 1) : ahead + 2] if each is not ended]
    shown = list(dict.fromkeys([*leading[:3], *nearby[:2], *leading]))[:_BESIDE_A_RESULT]
    done = (each for each in field.people if each is not ended and each.status != "playing")
    extra = [next(done, None), field.runner_for(Player.HOUSE_BOT_ID), ended]
    chosen = {runner for runner in (*shown, *extra) if runner and runner.counts}
    return [field.row(runner) for runner in sorted(chosen, key=attrgetter("score", "game"))]


def _point_at(points: list[list[int]], elapsed_ms: int) -> list[int]:
    passed = bisect_right(points, [elapsed_ms, DECK_SIZE])
    return points[passed - 1] if passed else [0, 0]


def _bytes(tracks: list[Track]) -> int:
    return sum(1000 + 120 * len(track["points"]) for track in tracks)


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

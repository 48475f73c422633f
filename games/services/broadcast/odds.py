"""A race's odds and commentary, for a viewer who may have them."""

import threading
import time
from typing import NamedTuple

from cachetools import LRUCache
from django.db.models import Count, Sum

from games.db.connections import waiting
from games.engine.errors import Conflict, Malformed
from games.messages.broadcasts import Course, Favourite, Odds, OddsHistory, RaceRemark, Share
from games.messages.requests import MAX_INTEGER
from games.models import Race
from games.runtime import limits, once
from games.services import veil
from games.services.broadcast.story import Story
from games.services.standings import standings
from games.services.visitors import Visitor

# A race of more games than this is read again at most this often, however many ask.
_FEW, _REST_SECONDS = 10, 0.5
# Only a ruling or a new name changes a closed race.
_CLOSED_REST = 10.0
_HISTORY_STEPS = 80


class Latest(NamedTuple):
    """The favourite comes first."""

    odds: list[Favourite]
    remarks: list[RaceRemark]
    read_at: float


# A story that nobody asks for does nothing, and is kept so that it need not start again.
_stories = LRUCache[str, Story](16)
_latest = LRUCache[str, Latest](16)
_lock = threading.Lock()


def latest(race: Race) -> Latest:
    """Ask the veil first, for each viewer."""
    with _lock:
        story = _stories[race.id] = _stories.get(race.id) or Story(race)
    waiting(story.lock.acquire)
    try:
        with _lock:
            known = _latest.get(race.id)
        rest = _REST_SECONDS * (len(story.games) > _FEW)
        if known and time.monotonic() < known.read_at + (
            _CLOSED_REST if story.race.closed_at else rest
        ):
            return known
        story.read(race)
        story.catch_up()
        odds = [
            Favourite(game=game, percent=percent, player=story.games[game].player)
            for game, percent in story.odds.items()
        ]
        found = Latest(odds, story.commentary(), time.monotonic())
        with _lock:
            _latest[race.id] = found
        return found
    finally:
        story.lock.release()


def at(visitor: Visitor, race: Race, elapsed_ms: int | None) -> Odds:
    _require_odds(visitor, race)
    if elapsed_ms is None and not race.closed_at:
        return {"odds": [Share(game=it["game"], percent=it["percent"]) for it in latest(race).odds]}
    wanted = MAX_INTEGER if elapsed_ms is None else elapsed_ms
    if wanted < 0:
        raise Malformed('"elapsed_ms" is a reading of the race\'s clock, so it is 0 or more.')

    def work() -> Odds:
        story = _whole(visitor, race)
        story.go_to(min(wanted, story.latest_ms()))
        return {"odds": [Share(game=game, percent=share) for game, share in story.odds.items()]}

    if not race.closed_at:
        return work()
    return once.shared(("odds", *_version(race), wanted), work, lambda it: 300 * len(it["odds"]))


def history(visitor: Visitor, race: Race) -> OddsHistory:
    _require_odds(visitor, race)

    def work() -> OddsHistory:
        story = _whole(visitor, race)
        end, courses = story.last_move_ms(), {game: list[int]() for game in story.games}
        times = [end * step // _HISTORY_STEPS for step in range(_HISTORY_STEPS)]
        times = sorted({*times, end, story.latest_ms()})
        for elapsed_ms in times:
            story.go_to(elapsed_ms)
            for game, percents in courses.items():
                percents.append(story.odds.get(game, 0))
        odds = [Course(game=game, percents=courses[game]) for game in story.odds]
        return {"elapsed_ms": times, "odds": odds}

    return once.shared(("odds", *_version(race)), work, lambda it: 1200 * len(it["odds"]))


def _require_odds(visitor: Visitor, race: Race) -> None:
    veil.require_lifted(race, visitor.id)
    if race.own_clocks:
        raise Conflict("Odds are for a race on one clock. In this one, everyone has their own.")


def _whole(visitor: Visitor, race: Race) -> Story:
    """From the deal, at the visitor's expense."""
    visitor.spend_shared(limits.REPLAYS, _events(race))
    story = Story(race)
    story.read(race)
    return story


def _events(race: Race) -> int:
    return int(standings.counted(race).aggregate(events=Sum("seq") + Count("id"))["events"] or 0)


def _version(race: Race) -> tuple[object, ...]:
    """A move or a ruling changes it."""
    return race.id, hash(tuple(standings.counted(race).values_list("id", "seq")))

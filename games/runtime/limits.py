"""How much one client may do. Counts are kept by each process."""

import math
import threading
import time
from dataclasses import dataclass

from cachetools import LRUCache
from django.conf import settings

from games.engine.errors import RateLimited

MINUTE, HOUR = 60, 3600

SOCKETS_PER_ADDRESS = 1000
# Beyond those, so that spectators cannot cost an entrant their table.
SOCKETS_KEPT_FOR_RACERS = 1000
# An address may do this many times what one player may, so that a room can share it.
PLAYERS_PER_ADDRESS = 40


@dataclass(frozen=True, eq=False)
class Limit:
    """A bucket of `burst` tokens that refills in `seconds`."""

    what: str
    burst: int
    seconds: float


COMMANDS = Limit("commands", 1000, 20)
REQUESTS = Limit("requests", 200, 30)
PLAYERS = Limit("new players", 5, HOUR)
GAMES = Limit("new games", 120, HOUR)
# Counted in events, which an import or a fork stores all at once.
COPIES = Limit("imported and forked moves", 30_000, HOUR)
RACES = Limit("new races", 30, HOUR)
ENTRIES = Limit("entries to races", 120, HOUR)
LEAGUES = Limit("new leagues", 10, HOUR)
CHANGES = Limit("changes to races and leagues", 300, HOUR)
# Counted in results, because a league's table is added up again after each change.
TABLES = Limit("league results", 50_000, MINUTE)
NAMES = Limit("changes of name", 30, HOUR)
# Counted in events, because anyone may ask for a long game, and folding one is real work.
REPLAYS = Limit("replayed moves", 5000, MINUTE)
SEARCHES = Limit("requests to the solver", 120, MINUTE)
FOLLOWS = Limit("follows", 200, HOUR)
DEVICE_LINKS = Limit("links for another device", 10, HOUR)
CHEERS = Limit("cheers", 10, MINUTE)
PICTURES = Limit("pictures", 10, MINUTE)
BOT_GAMES = Limit("bot games", 2, HOUR)
DOWNLOADS = Limit("downloads", 10, HOUR)
EXPORTS = Limit("exports", 30, HOUR)
LOGINS = Limit("password attempts", 10, 15 * MINUTE)
LOGINS_AT_A_NAME = Limit("password attempts", 60, HOUR)

_buckets = LRUCache[tuple[Limit, str], tuple[float, float]](100_000)
_lock = threading.Lock()


def spend(limit: Limit, key: str, scale: int = 1, cost: int = 1) -> None:
    if not settings.RANKFILE_RATE_LIMITS:
        return
    burst, now = limit.burst * scale, time.monotonic()
    rate = burst / limit.seconds
    with _lock:
        tokens, then = _buckets.get((limit, key), (burst, now))
        tokens = min(burst, tokens + (now - then) * rate)
        if tokens >= cost:
            _buckets[limit, key] = (tokens - cost, now)
            return
    wait = math.ceil((cost - tokens) / rate)
    raise RateLimited(f"Too many {limit.what}. Wait {wait} s and try again.", wait)


def refund(limit: Limit, key: str) -> None:
    """Give back a token that was spent on something that turned out not to count."""
    with _lock:
        if bucket := _buckets.get((limit, key)):
            _buckets[limit, key] = (bucket[0] + 1, bucket[1])

"""Redis as a doorbell between processes. It carries names of topics, never cards.

Nothing waits for it and nothing is lost without it: the hub also polls the database.
"""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable

import orjson
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from games.live.throttle import Throttle

logger = logging.getLogger(__name__)

# Each process reports its crowds every two seconds, so this much silence is a dead link.
_SILENCE_SECONDS = 4.5


class Relay:
    def __init__(self, url: str, changed: Callable[[str], None]) -> None:
        self._redis = Redis.from_url(
            url, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1)
        )
        # Channels ignore the database's number, by which two sites on one Redis are told apart.
        self._channel = (
            f"rankfile:news:{self._redis.connection_pool.connection_kwargs.get('db', 0)}"
        )
        self._changed = changed
        self._name = secrets.token_hex(8)
        self._topics: set[str] = set()
        self._crowds: dict[str, int] | None = None
        self._their_crowds: dict[str, tuple[float, dict[str, int]]] = {}
        # Notices from a few milliseconds share one message, so Redis's load has a ceiling.
        self._sender = Throttle(self._send, rest=0.005)

    def tell(self, topic: str) -> None:
        self._topics.add(topic)
        self._sender.nudge()

    def total_crowds(self, ours: dict[str, int]) -> Counter[str]:
        """Report this process's watchers, and add the others' latest reports to them."""
        self._crowds = ours
        self._sender.nudge()
        total = Counter(ours)
        for name, (heard_at, crowds) in list(self._their_crowds.items()):
            if time.monotonic() - heard_at > _SILENCE_SECONDS:
                del self._their_crowds[name]
            else:
                total.update(crowds)
        return total

    async def listen(self) -> None:
        failing = False
        while True:
            try:
                async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(self._channel)
                    heard_at = time.monotonic()
                    while time.monotonic() - heard_at < _SILENCE_SECONDS:
                        if message := await subscription.get_message(timeout=1):
                            if failing:
                                logger.info("Redis is back")
                            heard_at, failing = time.monotonic(), False
                            self._hear(message["data"])
                    raise TimeoutError("It has gone silent.")
            except (RedisError, OSError) as fault:
                if not failing:
                    logger.warning("Redis is unreachable, so watchers may lag: %s", fault)
                failing = True
                await asyncio.sleep(0.5)

    def _hear(self, data: bytes) -> None:
        notice = orjson.loads(data)
        if notice["from"] == self._name:
            return
        if notice["crowds"] is not None:
            self._their_crowds[notice["from"]] = (time.monotonic(), notice["crowds"])
        for topic in notice["topics"]:
            self._changed(topic)

    async def _send(self) -> None:
        notice = {"from": self._name, "topics": list(self._topics), "crowds": self._crowds}
        self._topics, self._crowds = set(), None
        try:
            await self._redis.publish(self._channel, orjson.dumps(notice))
        except (RedisError, OSError):
            await asyncio.sleep(0.5)

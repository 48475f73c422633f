"""The time. In a server, it follows a jump of the machine's clock only once that has held.

Time-outs, deals and closes are hard to undo. So while a jump is in doubt, time runs on from where
it was, at the pace of a clock that cannot be set, and play goes on undisturbed.
"""

import logging
import threading
import time
from datetime import UTC, datetime

logger = logging.getLogger(__name__)

HOLD_SECONDS = 60.0
_JUMP_SECONDS = 1.0
_LONGEST_READING = 0.1

# Linux's monotonic clock stops while the machine sleeps, and waking would look like a jump.
_UNSETTABLE = getattr(time, "CLOCK_BOOTTIME", None) or getattr(time, "CLOCK_MONOTONIC", 0)


class _Steady:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._zero = time.time() - time.clock_gettime(_UNSETTABLE)
        # How far the machine's clock is ahead, if it has jumped, and since when.
        self.jump = self._since = 0.0

    def time(self) -> float:
        with self._lock:
            ticks, wall = time.clock_gettime(_UNSETTABLE), time.time()
            # A thread that was held up between its two readings would see a jump.
            if time.clock_gettime(_UNSETTABLE) - ticks < _LONGEST_READING:
                self._compare(ticks, wall - ticks - self._zero)
            return self._zero + ticks

    def _compare(self, ticks: float, ahead: float) -> None:
        if abs(ahead) < _JUMP_SECONDS:
            if self.jump:
                logger.warning("The machine's clock is back in step")
            self._zero, self.jump = self._zero + ahead, 0.0
        elif abs(ahead - self.jump) >= _JUMP_SECONDS:
            logger.warning("The machine's clock jumped by %+.0f s. Keeping the old time", ahead)
            self.jump, self._since = ahead, ticks
        elif ticks - self._since >= HOLD_SECONDS:
            logger.warning("The clock's jump of %+.0f s has held. Following it", self.jump)
            self._zero, self.jump = self._zero + self.jump, 0.0


_steady: _Steady | None = None


def now() -> datetime:
    return datetime.fromtimestamp(_steady.time(), UTC) if _steady else datetime.now(UTC)


def steady() -> None:
    """Ride out jumps from now on."""
    global _steady
    _steady = _Steady()


def is_in_doubt() -> bool:
    """Whether a jump is being held off, which another process may already have followed."""
    return bool(_steady and _steady.jump)

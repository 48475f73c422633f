"""A serving process's time, which follows a jump of the machine's clock only once it has held.

Time-outs, deals and closes cannot be undone. So while a jump is in doubt, time runs on from where
it was, at the pace of a clock that cannot be set, and play goes on undisturbed.
"""

import logging
import threading
import time
from datetime import datetime, tzinfo
from typing import Any

from django.utils import timezone

logger = logging.getLogger(__name__)

HOLD_SECONDS = 60.0
_JUMP_SECONDS = 1.0
_LONGEST_READING = 0.1

# Linux's monotonic clock stops while the machine sleeps, and waking would look like a jump.
_UNSETTABLE = getattr(time, "CLOCK_BOOTTIME", None) or getattr(time, "CLOCK_MONOTONIC", 0)


class _Steady:
    """Stands in for the class `datetime` in `django.utils.timezone`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._zero = time.time() - time.clock_gettime(_UNSETTABLE)
        # How far the machine's clock is ahead, if it has jumped, and since when.
        self._jump = self._since = 0.0

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, datetime)

    def now(self, tz: tzinfo | None = None) -> datetime:
        with self._lock:
            ticks, wall = time.clock_gettime(_UNSETTABLE), time.time()
            # A thread that was held up between its two readings would see a jump.
            if time.clock_gettime(_UNSETTABLE) - ticks < _LONGEST_READING:
                self._compare(ticks, wall - ticks - self._zero)
            return datetime.fromtimestamp(self._zero + ticks, tz)

    def has_stepped_back(self) -> bool:
        return self._jump < 0 and time.clock_gettime(_UNSETTABLE) - self._since >= HOLD_SECONDS

    def step_back(self) -> None:
        with self._lock:
            if self.has_stepped_back():
                self._follow()

    def _compare(self, ticks: float, ahead: float) -> None:
        if abs(ahead) < _JUMP_SECONDS:
            if self._jump:
                logger.warning("The machine's clock is back in step")
            self._zero, self._jump = self._zero + ahead, 0.0
        elif abs(ahead - self._jump) >= _JUMP_SECONDS:
            logger.warning("The machine's clock jumped by %+.0f s. Keeping the old time", ahead)
            self._jump, self._since = ahead, ticks
        elif ahead > 0 and ticks - self._since >= HOLD_SECONDS:
            self._follow()

    def _follow(self) -> None:
        logger.warning("The clock's jump of %+.0f s has held. Following it", self._jump)
        self._zero, self._jump = self._zero + self._jump, 0.0


_steady: _Steady | None = None


def steady() -> None:
    """From now on `timezone.now()` gives this time: to services, fields' defaults and sessions."""
    global _steady
    # Models hold `timezone.now` itself, so what is replaced is the clock that it reads.
    module: Any = timezone
    module.datetime = _steady = _Steady()


def has_stepped_back() -> bool:
    """Whether a step back has held. Following it would freeze any ranked clock that is running."""
    return _steady is not None and _steady.has_stepped_back()


def step_back() -> None:
    if _steady:
        _steady.step_back()

"""Showing each second that moves can be stored, so that a gap can be given back to the players.

Whatever judges a game's time calls `keep` before it writes, so no gap is ever charged unnoticed.
"""

import os
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

from django.db import connection, transaction
from django.db.models import Value
from django.db.models.functions import Greatest

from games import clock
from games.models import Outage, Pulse
from games.store.outages import pauses

# A move may be stored this long after a beat, so an outage begins no sooner.
_BEAT = timedelta(seconds=1)
# A shorter gap is a busy moment.
_LONGEST_GAP = timedelta(seconds=3)
_BALLAST_BYTES = 64 * 1024
_NEVER = datetime.max.replace(tzinfo=UTC)

# This process's last beat. None in a command, which serves nobody and so keeps no pulse.
_beat_at: datetime | None = None
_failing = False


def start() -> None:
    global _beat_at
    _beat_at = _NEVER


def is_due() -> bool:
    if _beat_at is None:
        return False
    return _failing or clock.is_in_doubt() or not timedelta() <= clock.now() - _beat_at < _BEAT


def was_unbroken_since(instant: datetime) -> bool:
    return _beat_at is not None and not Outage.objects.filter(ended_at__gt=instant).exists()


def doubt() -> None:
    """A write has failed. A nearly full disk may still take a beat, which is less than a move."""
    global _failing
    _failing = True


def keep() -> None:
    """Beat if it is time to. Call it outside any transaction, since an outage locks races."""
    global _beat_at, _failing
    if _beat_at is None or not is_due():
        return
    before, now = _beat_at, clock.now()
    ballast = os.urandom(_BALLAST_BYTES) if _failing else b""
    # Only a process whose own time has gone back says so. Another's may just be a little ahead.
    went_back = now < before
    try:
        if went_back or not _beat(now, ballast):
            now = _close_gap(ballast, went_back=went_back)
    except Exception:
        doubt()
        raise
    _beat_at, _failing = now, False


def _beat(now: datetime, ballast: bytes) -> bool:
    """False after a gap."""
    recent = Pulse.objects.filter(at__gte=now - _LONGEST_GAP)
    # A lone statement leaves PostgreSQL no lock if this machine dies. SQLite queues transactions.
    with transaction.atomic() if connection.vendor == "sqlite" else nullcontext():
        return bool(recent.update(at=Greatest("at", Value(now)), ballast=ballast))


def _close_gap(ballast: bytes, *, went_back: bool) -> datetime:
    with transaction.atomic():
        rows = Pulse.objects.select_for_update()
        pulse, _ = rows.get_or_create(id=1, defaults={"at": clock.now()})
        now = clock.now()
        gap = now - pulse.at
        if gap > _LONGEST_GAP or (went_back and -gap > _LONGEST_GAP):
            pauses.record(pulse.at + _BEAT, now)
            pulse.at = now
        rows.update(at=max(pulse.at, now), ballast=ballast)
    return now

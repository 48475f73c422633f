"""Removing what has had its day."""

from django.contrib.sessions.models import Session

from games import clock
from games.store.outages import pauses, pulse


def sessions() -> None:
    """Outages do not count towards their age, since a clock that is ahead looks like one."""
    pulse.keep()
    Session.objects.filter(expire_date__lt=clock.now() - pauses.total()).delete()

"""Giving an outage back to the games that were running, and undoing what a wrong clock did."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q

from games.models import Game, Outage, Pause, Race
from games.models.races import day_of
from games.store import locks
from games.store.races.superseding import supersede

logger = logging.getLogger(__name__)

_MILLISECOND = timedelta(milliseconds=1)


def record(began_at: datetime, ended_at: datetime) -> None:
    """Have each running clock read at `ended_at` what it read at `began_at`. In a transaction."""
    outage = Outage.objects.create(began_at=began_at, ended_at=ended_at)
    ms = (ended_at - began_at) // _MILLISECOND
    races = list(Race.objects.filter(closed_at=None).select_for_update(no_key=True).order_by("id"))
    paused = _pause_games(outage, ms)
    for race in races:
        if race.ends_at and race.ends_at > began_at:
            race.ends_at += ms * _MILLISECOND
        if race.dealt and ended_at < race.entries_end_at <= began_at:
            # Its cards have been shown, so its entries do not open again.
            race.entries_end_at = ended_at
        if race.dealt or race.ends_at:
            race.paused_ms = race.longest_pause()
            race.save(update_fields=["ends_at", "entries_end_at", "paused_ms"])
        if ms < 0 and _was_shown_too_soon(race, outage):
            supersede(race)
    what = "No move could be stored for" if ms > 0 else "The clock has gone back by"
    news = f"{what} {abs(ms) / 1000:.0f} s. Games whose clocks leave that out: {paused}"
    transaction.on_commit(lambda: logger.warning(news))


def total() -> timedelta:
    spans = Outage.objects.values_list("began_at", "ended_at")
    return sum((ended_at - began_at for began_at, ended_at in spans), timedelta())


def _pause_games(outage: Outage, ms: int) -> int:
    running = Q(deadline__gt=outage.began_at)
    if ms < 0:
        # A game with no limit counts an outage as a break, but its clock must not stand still.
        running |= Q(status=Game.Status.PLAYING, deadline=None, moved_at__gt=outage.ended_at)
    by_ms = defaultdict[int, list[str]](list)
    # The subquery keeps SQLite on the index of deadlines.
    games = Game.objects.filter(running, id__in=Game.objects.filter(running).values("id"))
    for game in locks.in_order(games).only("started_at", "paused_ms"):
        # One that began a moment into the outage goes back only to zero.
        reading = (outage.ended_at - game.counts_from) // _MILLISECOND
        by_ms[min(ms, max(reading, 0))].append(game.id)
    for own_ms, ids in by_ms.items():
        Pause.objects.bulk_create(Pause(outage=outage, game_id=id, ms=own_ms) for id in ids)
        Game.objects.filter(pauses__outage=outage, pauses__ms=own_ms).update(
            paused_ms=F("paused_ms") + own_ms, deadline=F("deadline") + own_ms * _MILLISECOND
        )
    return sum(map(len, by_ms.values()))


def _was_shown_too_soon(race: Race, back: Outage) -> bool:
    """For a race that has not closed, once the clock has gone back."""
    now = back.ended_at
    if race.day is None or race.is_superseded:
        return False
    if now < race.entries_end_at <= back.began_at:
        # When entries end, everyone else may see the cards.
        return True
    # Either time may be the wrong one. The earlier is right if it falls in what seemed an outage.
    seeming = Outage.objects.filter(began_at__lte=now + timedelta(seconds=3), ended_at__gt=now)
    return race.day > day_of(now) and race.entries.exists() and seeming.exists()

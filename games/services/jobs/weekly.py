"""Scheduling the next of each weekly event, once this week's has started or been cancelled."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Count, Q

from games import clock
from games.models import League, Race
from games.models.races import day_of
from games.runtime import bus
from games.services import deals
from games.services.races import lifecycle, planning

# A league whose latest races all had no entrant has been forgotten.
UNATTENDED = 8

_WEEK = timedelta(weeks=1)
_KEPT = (
    "title",
    "asked_grade",
    "limit_ms",
    "listed",
    "league",
    "invites",
    "open_ms",
    "weekly_zone",
)


def step() -> None:
    over = Q(dealt=True) | Q(closed_at__isnull=False)
    for race in Race.objects.filter(over, weekly_at__gt="").select_related("league"):
        following = _following(race, race.league) if race.league else None
        with transaction.atomic():
            # Of several processes, one finds it still set.
            if Race.objects.filter(id=race.id, weekly_at__gt="").update(weekly_at="") and following:
                following.save(force_insert=True)
                bus.on_commit(bus.LOBBY)


def _following(race: Race, league: League) -> Race | None:
    # Adding to a time that has a zone keeps its reading on the wall.
    wall = datetime.fromisoformat(race.weekly_at).replace(tzinfo=ZoneInfo(race.weekly_zone)) + _WEEK
    while wall <= clock.now():
        wall += _WEEK
    too_far = wall > clock.now() + planning.FURTHEST_START
    if too_far or not (league.owner_id and league.covers(day_of(wall))) or _is_forgotten(league):
        return None
    following = deals.race_with(deals.winnable(race.asked_grade or None))
    for setting in _KEPT:
        setattr(following, setting, getattr(race, setting))
    following.host_id, following.weekly_at = league.owner_id, f"{wall:%Y-%m-%dT%H:%M:%S}"
    lifecycle.schedule(following, wall.astimezone(UTC))
    return following


def _is_forgotten(league: League) -> bool:
    run = league.races.filter(dealt=True, closed_at__isnull=False).order_by("-closed_at")
    entrants = run.annotate(count=Count("entries")).values_list("count", flat=True)
    return list(entrants[:UNATTENDED]) == [0] * UNATTENDED

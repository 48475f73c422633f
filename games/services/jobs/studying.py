"""Studying each ranked loss as it ends, so that the answer is there when its player asks."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet

from games import clock
from games.models import Game
from games.services.study import analyses

# A loss that the server has not got to by then is left until somebody asks.
_FRESH = timedelta(minutes=5)
_AT_A_TIME = 4


def step() -> None:
    if not settings.RANKFILE_STUDY_LOSSES:
        return
    for game_id, analysed, reviewed in _unstudied(clock.now() - _FRESH):
        analyses.offer(game_id, analyse=not analysed, review=not reviewed)


def _unstudied(since: datetime) -> QuerySet[Game, tuple[str, str | None, str | None]]:
    ended = Game.objects.filter(moved_at__gte=since, ranked=True, seq__gt=1, player__bot=False)
    lost = ended.exclude(status=Game.Status.PLAYING).exclude(status=Game.Status.WON)
    waiting = lost.filter(Q(analysis=None) | Q(review=None)).order_by("-moved_at")
    return waiting.values_list("id", "analysis", "review")[:_AT_A_TIME]

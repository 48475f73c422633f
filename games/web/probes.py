"""What monitoring asks: /healthz and /metrics."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from games import metrics
from games.engine.errors import NotFound, Unauthenticated
from games.models import Game
from games.store.connections import guarded
from games.web.errors import json_response


def health(request: HttpRequest) -> HttpResponse:
    guarded(Game.objects.filter(id="").exists)
    return json_response({"status": "ok"})


def exposition(request: HttpRequest) -> HttpResponse:
    token = settings.RANKFILE_METRICS_TOKEN
    if not token:
        raise NotFound("Metrics are off. Set RANKFILE_METRICS_TOKEN to serve them.")
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Unauthenticated("Send RANKFILE_METRICS_TOKEN as 'Authorization: Bearer TOKEN'.")
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


ROUTES = {"/healthz": health, "/metrics": exposition}

"""What monitoring asks: /healthz and /metrics."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from games import metrics
from games.db.connections import guarded
from games.engine.errors import NotFound, Unauthenticated, Unavailable
from games.models import Game
from games.store.games import writer
from games.store.outages import pulse
from games.web.errors import json_response

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 3
# A thread of its own, so that the probe can stop waiting for it.
_reader = ThreadPoolExecutor(1, thread_name_prefix="probe")


def health(request: HttpRequest) -> HttpResponse:
    reading = _reader.submit(guarded, _read_and_write)
    try:
        reading.result(_PATIENCE_SECONDS)
        trouble = writer.trouble()
    except TimeoutError:
        reading.cancel()
        trouble = f"The database gave no answer in {_PATIENCE_SECONDS} s. Check that it is running."
    if trouble:
        logger.error("/healthz failed: %s", trouble)
        raise Unavailable(trouble)
    return json_response({"status": "ok"})


def _read_and_write() -> None:
    Game.objects.filter(id="").exists()
    pulse.keep()


def exposition(request: HttpRequest) -> HttpResponse:
    token = settings.RANKFILE_METRICS_TOKEN
    if not token:
        raise NotFound("Metrics are off. Set RANKFILE_METRICS_TOKEN to serve them.")
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Unauthenticated("Send RANKFILE_METRICS_TOKEN as 'Authorization: Bearer TOKEN'.")
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


ROUTES = {"/healthz": health, "/metrics": exposition}

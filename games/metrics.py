"""What the server counts for Prometheus."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

EVENTS = Counter("rankfile_events", "Events appended to running games")
COMMIT_SECONDS = Histogram("rankfile_commit_seconds", "Time taken by one group commit")
REFUSALS = Counter("rankfile_refusals", "Errors sent to clients", ["error"])
SOCKETS = Gauge("rankfile_sockets", "Open websockets", multiprocess_mode="livesum")
LAGS = Counter("rankfile_socket_lags", "Times that a socket fell behind and skipped ahead")
REQUEST_SECONDS = Histogram("rankfile_request_seconds", "Time taken by HTTP requests", ["status"])


def exposition() -> bytes:
    """The metrics of this server, summed over its workers."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)

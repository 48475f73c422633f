"""Fixtures that any test may use."""

import gc
import os
import shutil
import signal
from contextlib import suppress
from datetime import UTC, datetime

import pytest
import time_machine
from django.db.models.signals import post_migrate
from django.utils import timezone
from hypothesis import HealthCheck, settings

from games.runtime import workers
from games.web import cookies
from tests.support import seed
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores SIGINT, and so would the servers that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A test's processes wake each other thousands of times a second. As batch jobs they do not also
# interrupt each other, which saves a tenth of their CPU.
if hasattr(os, "SCHED_BATCH"):
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

# Django's test client logs in before it loads the middleware that would do this.
cookies.claim_name()

# Django would make its permissions again after each test, and the site uses none.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")

# A test needs another process if it uses one of these fixtures, or its module one of these names.
_PROCESS_FIXTURES = {"seeded_data", "browser", "redis", "postgres"}
_PROCESS_NAMES = {"subprocess", "Server"}


def pytest_sessionstart(session):
    """Compile the solver once, rather than in every process that finds it missing."""
    if not hasattr(session.config, "workerinput"):
        workers.compile_if_needed()


def pytest_itemcollected(item):
    if _PROCESS_FIXTURES & set(item.fixturenames) or _PROCESS_NAMES & set(vars(item.module)):
        item.add_marker("processes")


def pytest_collection_modifyitems(items):
    """Whole games take longest. Left until last, they would run while the other cores idle."""
    items.sort(key=lambda item: item.path.name != "test_winning.py")
    # All that collecting imported lives for good, and need never be scanned for garbage again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def daily(transactional_db, monkeypatch):
    """Today's race in the test database, on the known deal, as friends' races will be too."""
    monkeypatch.setattr("games.services.deals.winnable", lambda grade=None: seed.known_deal())
    return seed.daily(timezone.localdate())


@pytest.fixture
def clock(transactional_db, monkeypatch):
    """Time stands still, at noon on 4 January 2027, and friends' races are on the known deal."""
    monkeypatch.setattr("games.services.deals.winnable", lambda grade=None: seed.known_deal())
    with time_machine.travel(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False) as clock:
        yield clock


@pytest.fixture(scope="session")
def seeded_data(tmp_path_factory):
    """A data folder to copy."""
    return Server(tmp_path_factory.mktemp("seeded")).seed().data_dir


def _servers(tmp_path_factory, seeded_data):
    started = []

    def serve(*, seeded=True, data_dir=None, wait=True, **options):
        if data_dir is None:
            data_dir = tmp_path_factory.mktemp("data")
            if seeded and "DATABASE_URL" not in options:
                shutil.copytree(seeded_data, data_dir, dirs_exist_ok=True)
        server = Server(data_dir, **options)
        started.append(server)
        if seeded and "DATABASE_URL" in options:
            server.seed()
        return server.start(wait=wait)

    yield serve
    for server in started:
        server.stop()
    for server in started:
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def serve(tmp_path_factory, seeded_data):
    """Starts real servers: `serve(RANKFILE_RACE_SECONDS="2")`. A logged traceback fails the test.

    Unless `seeded=False`, today's daily is on the known deal and the house bot has resigned it.
    """
    yield from _servers(tmp_path_factory, seeded_data)


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory, seeded_data):
    """One server for a whole module, for tests that do not mind each other's games."""
    for serve in _servers(tmp_path_factory, seeded_data):
        yield serve()

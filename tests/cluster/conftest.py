"""Real Redis and PostgreSQL, and servers that use them."""

import shutil

import pytest

from tests.support import needs
from tests.support.server import Server
from tests.support.services import Postgres, Redis


@pytest.fixture
def redis():
    with Redis(needs.redis()) as redis:
        yield redis


@pytest.fixture(scope="session")
def postgres():
    # Syncing guards only against a power cut, and makes creating tables slow.
    with Postgres(needs.postgres_bin(), fsync=False) as postgres:
        yield postgres


@pytest.fixture(scope="session")
def seeded_postgres(postgres, tmp_path_factory):
    """A server that is never started, whose database and data folder the others begin from."""
    return Server(tmp_path_factory.mktemp("postgres"), DATABASE_URL=postgres.database()).seed()


@pytest.fixture
def serve_postgres(postgres, seeded_postgres, serve):
    """Like `serve`, but the servers of one test share a PostgreSQL database and a secret key."""
    url = postgres.database(copy_of=seeded_postgres.env["DATABASE_URL"])

    def start(**options):
        return serve(seeded=False, data_dir=seeded_postgres.data_dir, DATABASE_URL=url, **options)

    return start


@pytest.fixture
def pair(redis, serve_postgres):
    """Two separate servers that share PostgreSQL and Redis."""
    return [serve_postgres(REDIS_URL=redis.url) for _ in range(2)]


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def shared_either(request, seeded_data, tmp_path_factory):
    """A server on each database in turn, for tests that do not mind each other's games."""
    folder, database = tmp_path_factory.mktemp("either"), {}
    shutil.copytree(seeded_data, folder, dirs_exist_ok=True)
    if request.param == "postgres":
        seeded = request.getfixturevalue("seeded_postgres").env["DATABASE_URL"]
        database["DATABASE_URL"] = request.getfixturevalue("postgres").database(copy_of=seeded)
    server = Server(folder, **database)
    try:
        yield server.start()
    finally:
        server.stop()
    assert "Traceback" not in server.log, server.log

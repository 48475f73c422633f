"""Names that were stored with other keys, after the migration that makes the keys again."""

import pytest

from tests.fixtures import format_1
from tests.fixtures.loading import load_into_postgres
from tests.support.server import Server

# Plain SQL, since the models have columns that this database does not have yet.
_STALE_KEYS = """
from django.db import connection
connection.cursor().execute("UPDATE games_player SET name_search = 'old', name_skeleton = 'old'")
connection.cursor().execute("UPDATE games_player SET username = name_key WHERE name = 'Mallory'")
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_stored_names_are_still_found_guarded_and_logged_in_to(database, request, serve, tmp_path):
    settings = {}
    if database == "postgres":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").database()
        load_into_postgres(Server(tmp_path, **settings), format_1.copy_to(tmp_path / "old"), "0001")
    else:
        format_1.copy_to(tmp_path / "rankfile.sqlite3")
    before = Server(tmp_path, **settings)
    done = before.run("migrate", "games", "0010")
    assert done.returncode == 0, done.stderr
    before.shell(_STALE_KEYS)

    server = serve(seeded=False, data_dir=tmp_path, **settings)
    format_1.assert_served_by(server)
    # Each is caught by only one of the two skeletons: Ada in Lisu, and Mallory with a Cyrillic A.
    for twin in ("\ua4ee\ua4d3\ua4ee", "M\u0410LLORY"):
        assert server.visitor().http.post("/players", json={"name": twin}).status_code == 409

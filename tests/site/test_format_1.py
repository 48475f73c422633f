"""The database that the first release wrote opens in this one."""

import hashlib
import shutil

from tests.fixtures import format_1


def test_the_fixture_is_the_file_that_the_first_release_wrote():
    digest = hashlib.sha256(format_1.FILE.read_bytes()).hexdigest()
    assert digest == "363d58d84a3c9a28142f901b6236db306d513936573ab6fe8e8947e888f8a546"


def test_a_format_1_database_is_migrated_served_and_verified(serve, tmp_path):
    shutil.copyfile(format_1.FILE, tmp_path / "rankfile.sqlite3")
    format_1.assert_served_by(serve(data_dir=tmp_path))

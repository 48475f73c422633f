"""The databases that earlier releases wrote open in this one."""

import hashlib

from tests.fixtures import format_1, format_2
from tests.support.server import Server


def test_the_fixtures_are_the_files_that_those_releases_wrote():
    assert [
        hashlib.sha256(each.FILE.read_bytes()).hexdigest() for each in (format_1, format_2)
    ] == [
        "363d58d84a3c9a28142f901b6236db306d513936573ab6fe8e8947e888f8a546",
        "8863b72d0ab64714aa1a41a91de3a5b57920e1e4fed321db1da241079bffa5b1",
    ]


def test_a_format_1_database_is_migrated_served_and_verified(serve, tmp_path):
    format_1.copy_to(tmp_path / "rankfile.sqlite3")
    format_1.assert_served_by(serve(data_dir=tmp_path))


def test_a_format_2_backup_is_restored_served_and_verified(serve, tmp_path):
    assert Server(tmp_path).run("restore", format_2.FILE).returncode == 0
    format_2.assert_served_by(serve(data_dir=tmp_path))

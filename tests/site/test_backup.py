"""A backup taken under load restores and verifies, and neither command can destroy anything."""

import stat

import pytest

from tests.cluster.load import Load
from tests.support.server import Server


def test_a_backup_under_load_restores_and_verifies(server, serve, tmp_path):
    file = tmp_path / "backup.sqlite3"
    file.write_text("Yesterday's")
    with Load(server) as load:
        load.advance()
        before = load.counts()
        done = server.run("backup", file)
        assert (done.returncode, done.stdout) == (0, f"Wrote {file}.\n")
    assert all(now > then for now, then in zip(load.counts(), before, strict=True))
    assert not any(mover.refusals for mover in load.movers)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    taken = file.read_bytes()
    done = Server(tmp_path / "new").run("restore", file)
    assert done.returncode == 0, done.stderr
    assert file.read_bytes() == taken
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.sqlite3", "new"]

    restored = serve(data_dir=tmp_path / "new")
    load.assert_kept(restored, before)
    mover = load.movers[0]
    assert mover.client.via(restored).play(mover.game, ["resign"])["status"] == "resigned"

    done = restored.run("restore", file)
    assert (done.returncode, "already in use" in done.stderr) == (1, True)
    assert restored.visitor().get(f"/games/{mover.game}")["frame"]["status"] == "resigned"


@pytest.mark.parametrize(
    ("command", "name", "words"),
    [
        ("backup", "rankfile.sqlite3", "is using that file"),
        ("backup", "secret_key", "is using that file"),
        ("backup", ".", "not a plain file"),
        ("backup", "missing/backup.sqlite3", "No such file or directory"),
        ("restore", "secret_key", "not a database"),
        ("restore", "missing.sqlite3", "unable to open"),
    ],
)
def test_a_wrong_file_is_refused_in_one_line_and_nothing_changes(tmp_path, command, name, words):
    files = {tmp_path / "rankfile.sqlite3": "", tmp_path / "secret_key": "The key" * 20}
    for path, text in files.items():
        path.write_text(text)
    done = Server(tmp_path).run(command, tmp_path / name)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, words in line) == (1, True), line
    assert {path: path.read_text() for path in tmp_path.iterdir()} == files

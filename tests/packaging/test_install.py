"""Rankfile installed outside the checkout, into an environment that has nothing else."""

import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.support import needs
from tests.support.server import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def committed_copy(folder):
    """A repository of the files as they are now, committed or not."""
    git = needs.program("git", "install it (apt-get install git)", "git")
    if not (ROOT / ".git").exists():
        needs.lacking("a git checkout", "clone the repository")
    files = run(git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in files.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run(git, *arguments, cwd=folder)
    return folder


def play(server):
    ada = server.player()
    game = ada.post("/races/today/games")["id"]
    with ada.socket(f"/games/{game}") as socket:
        assert socket.command(0, "s")["progress"]["stock"] == 63

    page = ada.http.get(f"{server.url}/games/{game}").raise_for_status().text
    wanted = {urljoin(server.url, path) for path in re.findall(r'"(/static/[^"]+)"', page)}
    fetched = set()
    while wanted - fetched:
        fetched.add(url := min(wanted - fetched))
        text = ada.http.get(url).raise_for_status().text
        if url.endswith(".js"):
            wanted |= {urljoin(url, path) for path in re.findall(r'from "(\.[^"]+)";', text)}
    assert sum(url.endswith(".js") for url in fetched) > 5


@pytest.mark.timeout(600)
def test_a_git_url_serves_a_playable_game_without_node_and_a_wheel_holds_the_same(tmp_path, serve):
    source, home = committed_copy(tmp_path / "source"), tmp_path / "venv"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python", "--quiet"]
    run(*pip, "install", "--no-compile", f"git+{source.as_uri()}")

    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
    (packages,) = home.glob("lib/*/site-packages")
    (record,) = packages.glob("rankfile-*.dist-info/RECORD")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        built = set(wheel.read(str(record.relative_to(packages))).decode().splitlines())
    # A line names a file and its digest. Pip adds the command, and notes of its own.
    installed = set(record.read_text().splitlines())
    added = {Path(line.split(",")[0]).name for line in installed ^ built}
    assert added == {"rankfile", "INSTALLER", "REQUESTED", "direct_url.json"}

    play(serve(seeded=False, command=[home / "bin" / "rankfile"], PATH=str(home / "bin")))

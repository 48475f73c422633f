"""The examples of docs/python.md, run as a reader would run them."""

import re
import subprocess
import sys

from games import client
from tests.support.server import ROOT

PAGE = (ROOT / "docs/python.md").read_text()


def test_every_example_prints_what_the_page_shows_with_no_django_settings(server, tmp_path):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    (tmp_path / "page.txt").write_text(examples.replace("http://127.0.0.1:8000", server.url))
    done = subprocess.run(
        [sys.executable, "-m", "doctest", "-v", "page.txt"],
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"\n{PAGE.count('>>> ')} passed" in done.stdout


def test_the_page_lists_all_that_the_client_exports():
    table = PAGE.partition("## Play on a server")[2]
    listed = re.findall(r"^\| `(?:await )?(\w+)", table, re.MULTILINE)
    assert sorted(listed) == sorted(client.__all__)

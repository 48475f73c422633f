"""Links come from named routes, so a path is written in one place."""

import re
from pathlib import Path

from django.urls import resolve

import frontend

FRONTEND = Path(frontend.__file__).parent


def test_no_template_types_a_link():
    templates = list(FRONTEND.glob("templates/**/*.html"))
    assert templates
    assert [
        path.name for path in templates if re.search('(href|action)="/', path.read_text())
    ] == []


def test_each_path_that_scripts_link_to_is_the_route_of_that_name():
    source = (FRONTEND / "static/js/page/paths.js").read_text()
    paths = re.findall(r"(\w+)Path = .*`(.+)`", source)
    assert len(paths) == source.count("export ") > 0
    for name, path in paths:
        assert resolve(path).view_name == re.sub("[A-Z]", r"-\g<0>", name).lower()

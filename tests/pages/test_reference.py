"""The readable reference of the API."""

import re

from games.api.root import api


def test_the_reference_has_every_route_and_leads_to_no_other_host(client, db):
    assert 'href="/api"' in client.get("/how-to-play").text
    page = client.get("/api").text
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method in methods:
            assert f"<code>{method.upper()} {path.removeprefix('/api/v1')}</code>" in page
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)
    assert re.findall(r'(?:href|src)="(?!/[^/]|/"|#|data:)[^"]*', page) == []

"""Links that leave the page lead to the site, and the site has a name and a contact."""

import io
import re
from datetime import UTC, datetime, timedelta

import psutil
import pytest
import segno

SITE = "https://cards.example.org:8443"


def _get(server, path):
    return server.visitor().http.get(server.url + path).raise_for_status()


def _qr_code(link):
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


def test_every_link_has_the_public_address_whatever_host_the_proxy_sends(serve):
    server = serve(RANKFILE_URL=SITE, RANKFILE_NAME="Ada’s <club>", RANKFILE_CONTACT="ada@b.test")
    ada, starts_at = server.player(), (datetime.now(UTC) + timedelta(days=1)).isoformat()
    league = ada.post("/leagues", {"name": "Club"})["id"]
    race = ada.post("/races", {"starts_at": starts_at})["race"]
    pages = ["", "/screen", "/event.ics"]
    for path in (*(f"/races/{race}{page}" for page in pages), f"/leagues/{league}", "/write-a-bot"):
        text = _get(server, path).text
        assert (SITE in text, "127.0.0.1" in text) == (True, False), path
    assert _get(server, f"/races/{race}/qr.svg").content == _qr_code(f"{SITE}/races/{race}")

    privacy = _get(server, "/privacy").text
    assert "Privacy · Ada’s &lt;club&gt;</title>" in privacy
    assert 'href="mailto:ada@b.test"' in privacy
    manifest = _get(server, "/manifest.json").json()
    assert (manifest["name"], manifest["display"]) == ("Ada’s <club>", "browser")
    assert "Disallow: /players/\n" in _get(server, "/robots.txt").text


def test_a_host_who_browses_to_loopback_gets_a_qr_code_that_a_phone_can_open(serve):
    own = {each.address for found in psutil.net_if_addrs().values() for each in found}
    if not any("." in address and not address.startswith(("127.", "169.254.")) for address in own):
        pytest.skip("this machine is on no network")
    server = serve(host="0.0.0.0")
    address, host = re.search(r"Other devices can open (http://(.+):\d+)/", server.log).groups()
    assert (host in own, host.startswith("127."), address[-5:]) == (True, False, server.url[-5:])
    race = server.player().post("/races")["race"]
    assert _get(server, f"/races/{race}/qr.svg").content == _qr_code(f"{address}/races/{race}")


def test_a_server_on_loopback_offers_no_other_address(shared_server):
    assert f'content="{shared_server.url}"' in _get(shared_server, "/").text

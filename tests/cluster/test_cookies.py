"""Sites on one host share a browser's cookies, whatever their ports, and lose no guest by it."""

import httpx

from tests.cluster.browser import Browser
from tests.support.client import Socket, session_cookie


def _visit(server, cookie):
    headers = {"Cookie": cookie}
    return httpx.get(f"{server.url}/", headers=headers, trust_env=False, verify=False)


def test_each_site_keeps_its_own_guest_and_takes_over_only_its_own_sessionid(shared_server, serve):
    site, other = shared_server, serve(RANKFILE_SECRET_KEY="another site's key")
    browser = Browser(site.url)
    name, key = session_cookie(browser.http.cookies).split("=")
    game = browser.post("/api/v1/games", json={"deal": "1"}).json()["id"]
    assert browser.post(f"{other.url}/api/v1/session", origin=other.url).json()["id"] != browser.id
    assert browser.post("/api/v1/session").json()["id"] == browser.id

    released = f"sessionid={key}"
    address = f"ws{site.url[4:]}/ws/v1/games/{game}"
    with Socket(address, {"Cookie": released}, origin=site.url) as socket:
        assert socket.command(0, "s")["type"] == "frame"
    (carried,) = [
        cookie
        for cookie in _visit(site, released).headers.get_list("Set-Cookie")
        if not cookie.startswith("csrftoken=")
    ]
    assert carried.startswith(f"{name}={key};")
    assert "HttpOnly; Max-Age=34560000" in carried

    for cookie in (released, f"{released}; {name}={key}"):
        page = _visit(other, cookie)
        assert page.status_code == 200
        assert {c.partition("=")[0] for c in page.headers.get_list("Set-Cookie")} <= {"csrftoken"}

    site.restart()
    assert browser.post("/api/v1/session").json()["id"] == browser.id

"""A page on another origin cannot act or see with a player's cookie."""

import pytest

from tests.cluster.browser import Browser

# A browser sends a site's cookies from any port of its host, whatever SameSite says.
ORIGINS = ["http://127.0.0.1:1", "http://elsewhere.test", "http://127.0.0.1.elsewhere.test:{port}"]


@pytest.fixture(scope="module")
def racing(shared_server):
    browser = Browser(shared_server.url)
    return browser, browser.post("/api/v1/races/today/games").json()["id"]


@pytest.mark.parametrize("origin", [*ORIGINS, "null"])
@pytest.mark.parametrize("token", [False, True], ids=["no token", "with the token"])
def test_another_origin_cannot_act_by_http(racing, origin, token):
    browser, game = racing
    foreign = {"origin": origin.format(port=browser.http.base_url.port), "token": token}
    resign = {"seq": 0, "action": "resign"}
    refused = browser.post(f"/api/v1/games/{game}/commands", json=resign, **foreign)
    assert (refused.status_code, refused.json()["error"]) == (403, "forbidden")
    for path in ("/api/v1/games", "/api/v1/races", "/api/v1/session", "/logout", "/account/delete"):
        assert browser.post(path, **foreign).status_code == 403, path
    assert browser.http.get(f"/api/v1/games/{game}").json()["frame"]["status"] == "playing"


def test_another_origin_is_never_allowed_to_read_a_reply_or_frame_a_page(racing):
    browser, game = racing
    asking = {"Origin": "http://elsewhere.test", "Access-Control-Request-Method": "POST"}
    for method in ("GET", "OPTIONS"):
        reply = browser.http.request(method, f"/api/v1/games/{game}", headers=asking)
        assert not [name for name in reply.headers if name.startswith("access-control")]
    page = browser.http.get(f"/games/{game}")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("origin", [*ORIGINS, None])
def test_another_origin_is_a_stranger_on_a_socket(racing, origin):
    browser, game = racing
    with browser.socket(
        f"/games/{game}", origin and origin.format(port=browser.http.base_url.port)
    ) as socket:
        assert socket.next("frame")["board"] is None
        assert socket.command(0, "resign")["error"] == "unauthenticated"


def test_the_sites_own_pages_act_with_the_cookie(shared_server):
    browser = Browser(shared_server.url)
    game = browser.post("/api/v1/races/today/games").json()["id"]
    path, command = f"/api/v1/games/{game}/commands", {"seq": 0, "action": "s"}
    assert browser.post(path, json=command, token=False).status_code == 403
    assert browser.post(path, json=command).json()["seq"] == 1
    with browser.socket(f"/games/{game}", browser.url) as socket:
        assert socket.command(1, "s")["board"]

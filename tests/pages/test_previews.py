"""Preview pictures, and a game that is embedded in another site."""

import io
import re

import pytest
from PIL import Image, ImageChops

from tests.veil.routes import Browser
from tests.winning import LINE


def picture(client, path):
    reply = client.http.get(f"{client.url}{path}/preview.png").raise_for_status()
    assert (reply.headers["Content-Type"], "Set-Cookie" in reply.headers) == ("image/png", False)
    image = Image.open(io.BytesIO(reply.content)).convert("RGB")
    assert image.size == (1200, 630)
    return image


def test_a_game_and_a_race_have_a_picture_that_is_the_same_for_everyone(shared_server):
    ada, nobody = shared_server.player(), shared_server.visitor()
    game, race = ada.post("/races/today/games")["id"], ada.get("/races/today")["race"]
    paths = f"/games/{game}", f"/races/{race}"
    before = [picture(nobody, path) for path in paths]
    ada.play(game, [*LINE[:30], "resign"])
    for path, earlier in zip(paths, before, strict=True):
        assert picture(ada, path) == picture(nobody, path) != earlier
        page = nobody.http.get(nobody.url + path).text
        assert re.findall('og:image" content="(.*?)"', page) == [f"{nobody.url}{path}/preview.png"]


@pytest.mark.parametrize(
    "names",
    [
        ("李明", "王芳"),
        ("민준", "서연"),
        ("שרה", "דוד"),
        ("رام", "دار"),
        ("कमल", "नयन"),
        ("นก", "มด"),
        ("ሰላም", "አበበ"),
        ("<b>&x", "<i>&y"),
    ],
)
def test_names_in_any_script_are_drawn_as_their_own_letters(shared_server, names):
    """Boxes for missing letters would make two names of one length look alike."""
    players = [shared_server.player(name) for name in names]
    one, other = (picture(it, f"/games/{it.post('/games', {'deal': '1'})['id']}") for it in players)
    _, top, _, bottom = ImageChops.difference(one, other).getbbox()
    assert 110 < top < bottom < 240


def test_an_embedded_game_may_be_framed_and_ignores_a_cookie(shared_server):
    member = Browser(shared_server, "Member")
    game = member.post("/api/v1/races/today/games").json()["id"]
    reply = member.http.get(f"/games/{game}/embed")
    assert '"board": null' in reply.text
    assert not {"Set-Cookie", "X-Frame-Options"} & set(map(str.title, reply.headers))
    assert "frame-ancestors" not in reply.headers["Content-Security-Policy"]
    with member.socket(f"/games/{game}?anonymous=1") as socket:
        assert socket.next("frame")["board"] is None
        assert socket.command(0, "s")["error"] == "unauthenticated"

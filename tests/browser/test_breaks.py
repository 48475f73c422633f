"""A practice game's clock at the table and in its replay, after days away."""

import re

from playwright.sync_api import expect

_LEFT_FIVE_DAYS_AGO = """
from datetime import timedelta
from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.models import Game
from games.services.play import practice
game = practice.add(Game(player_id="{}"), Dealt(deck_of("7")), [Event(1, "s", 37_000, "s")])
Game.objects.filter(id=game.id).update(started_at=game.started_at - timedelta(days=5))
print(game.id)
"""


def test_the_clock_stands_during_a_break_and_goes_on_from_there(server, visit):
    seat = visit(server)
    game = server.shell(_LEFT_FIVE_DAYS_AGO.format(seat.post("/session")["id"]))
    seat.open(game, 1)
    clock = seat.page.locator("#clock")
    expect(clock).to_have_text("0:37")
    seat.play(["s"], seat.type, seq=1)
    expect(clock).to_have_text(re.compile(r"^0:(3[89]|[45]\d)$"))

    last = seat.post(f"/games/{game}/commands", {"seq": 2, "action": "resign"})
    assert last["elapsed_ms"] > 5 * 86_400_000
    seat.reach(3)
    assert "120:00" not in seat.page.locator("body").text_content()
    watcher = visit(server)
    watcher.open(game, 2, "#2")
    expect(watcher.page.locator("#clock")).to_have_text("0:37")
    assert "120:00" not in watcher.page.locator("body").text_content()

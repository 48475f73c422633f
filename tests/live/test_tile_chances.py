import asyncio

import pytest

from games.live.tile_chances import with_chances
from games.services.study import chances
from tests.winning import LINE


def listed(socket, game, seq):
    """The game, each time that the socket lists it at this event."""
    while True:
        message = socket.next()
        for each in filter(None, message.get("games") or [message.get("game")]):
            if (each["id"], each["frame"]["seq"]) == (game, seq):
                yield each


@pytest.mark.parametrize("path", ["/lobby/room", "/lobby/tiles"])
def test_a_tile_has_its_chance_for_all_but_the_veiled_and_the_racer(server, path):
    racer, peeker = server.player("Racer"), server.player("Peeker")
    peeker.post("/races/today/peek")
    game = racer.post("/races/today/games")["id"]
    racer.play(game, LINE[:2])
    with peeker.socket(path) as socket:
        rated = next(each for each in listed(socket, game, 2) if "percent" in each)
    assert rated["percent"] == peeker.get(f"/games/{game}/chances")["chances"][2]["percent"]

    for viewer, where, sees in (
        (racer, path, True),
        (server.visitor(), path, False),
        (peeker, "/lobby", True),
    ):
        with viewer.socket(where) as socket:
            shown = next(listed(socket, game, 2))
        assert (bool(shown["frame"]["board"]), "percent" in shown) == (sees, False)


def test_a_position_is_judged_once_and_a_veiled_one_never(monkeypatch):
    judged = []

    async def judge(boards):
        judged.extend(boards)
        return [50] * len(boards)

    def game(id, seq, board):
        return {"id": id, "ranked": False, "frame": {"seq": seq, "board": board}}

    async def watch():
        for seq in (1, 1, 2):
            shown = [game("open", seq, f"board {seq}"), game("veiled", seq, None)]
            await with_chances([(shown, [None]), (shown, ["ada", "bea"])])

    monkeypatch.setattr(chances, "of_boards", judge)
    asyncio.run(watch())
    assert judged == ["board 1", "board 2"]


def test_first_visitors_share_one_veiled_reading_and_are_then_brought_level(server):
    racer = server.player("Racer")
    game = racer.post("/races/today/games")["id"]
    racer.play(game, LINE[:1])
    with server.visitor().socket("/lobby/tiles") as first:
        next(listed(first, game, 1))
        racer.play(game, LINE[1:2])
        with server.visitor().socket("/lobby/tiles") as second:
            next(listed(second, game, 2))
    assert not any(each["game"]["frame"]["board"] for each in second.seen if each.get("game"))

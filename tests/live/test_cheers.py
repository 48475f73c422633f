from tests.support.waiting import until


def cheer(client, game, kind="applause"):
    return client.http.post(f"/games/{game}/cheers", json={"cheer": kind})


def test_spectators_see_a_cheer_at_once_and_its_player_only_after_the_game(shared_server):
    ada, fan, veiled = (shared_server.player(name) for name in ("Ada", "Fan", "Rival"))
    game = ada.post("/races/today/games")["id"]
    fan.post("/races/today/peek")
    path = f"/games/{game}?commentary=1"
    with ada.socket(path) as own, fan.socket(path) as seeing, veiled.socket(path) as blind:
        for socket in (own, seeing, blind):
            socket.next("clock")
        assert [cheer(who, game).json()["error"] for who in (ada, veiled)] == [
            "forbidden",
            "veiled",
        ]
        assert cheer(fan, game, "play the king").status_code == 400
        assert [cheer(fan, game).json() for _ in range(2)][1] == {"cheers": {"applause": 2}}
        seeing.next("cheers", where=lambda message: message["cheers"] == {"applause": 2})
        assert ada.http.get(f"/games/{game}/cheers").status_code == 403
        ada.play(game, ["s"])
        for socket in (own, blind):
            socket.frame(1)
            assert "cheers" not in [message["type"] for message in socket.seen]
    ada.play(game, ["resign"])
    assert ada.get(f"/games/{game}/cheers") == {"cheers": {"applause": 2}}


def test_cheers_are_rate_limited(serve):
    server = serve(RANKFILE_RATE_LIMITS="on")
    game, nobody = server.player().post("/games")["id"], server.visitor()
    assert [cheer(nobody, game).status_code for _ in range(10)] == [200] * 10
    assert until(lambda: cheer(nobody, game).status_code == 429)
    assert cheer(server.player("Fan"), game).status_code == 200

from games.engine.events import MAX_EVENTS
from tests.winning import DEAL, FINISH_AT, LINE


def chances(client, game, **query):
    return client.get(f"/games/{game}/chances", **query)["chances"]


def peeker(server):
    """A player who may see the cards of the known deal, which is the daily."""
    player = server.player()
    player.post("/races/today/peek")
    return player


def imported(client, actions):
    return client.http.post("/records", content=f'[Deal "{DEAL}"] {" ".join(actions)}').json()["id"]


def told(socket):
    return [message for message in socket.seen if message["type"] == "chance"]


def test_every_frame_has_a_chance_that_depends_on_its_board_alone(shared_server):
    ada = peeker(shared_server)
    found = chances(ada, game := imported(ada, LINE))
    assert [each["seq"] for each in found] == list(range(len(LINE) + 1))
    assert 1 <= found[0]["percent"] <= 99
    assert {each["percent"] for each in found[FINISH_AT:]} == {100}
    assert chances(peeker(shared_server), game, since=200) == found[201:]
    assert chances(ada, game, since=9999) == []

    wavering = chances(ada, imported(ada, [*LINE[:30], "s", "undo", "resign"]))
    assert [each["percent"] for each in wavering[-2:]] == [found[30]["percent"]] * 2


def test_luck_is_the_part_of_a_change_that_a_turned_card_made(shared_server):
    ada = peeker(shared_server)
    game = imported(ada, [*LINE[:120], "s", "undo", "resign"])
    found, frames = chances(ada, game, luck="true"), ada.get(f"/games/{game}/frames")["frames"]
    assert [each["percent"] for each in found] == [each["percent"] for each in chances(ada, game)]
    unseen = [frame["progress"]["hidden"] + frame["progress"]["stock"] for frame in frames]
    lucky = {each["seq"]: each["luck"] for each in found if each["luck"]}
    assert all(unseen[seq] < unseen[seq - 1] for seq in lucky)
    assert min(lucky.values()) < 0 < max(lucky.values())
    assert chances(ada, game, luck="true", since=min(lucky) - 1) == found[min(lucky) :]


def test_the_longest_game_has_all_its_chances(shared_server):
    ada = peeker(shared_server)
    game = imported(ada, ["s", "undo"] * (MAX_EVENTS // 2 - 1) + ["s", "resign"])
    assert len(chances(ada, game, luck="true")) == MAX_EVENTS + 1


def test_a_socket_that_asks_gets_each_frames_chance_and_no_other_socket_does(shared_server):
    ada, visitor = peeker(shared_server), peeker(shared_server)
    game = ada.post("/games", {"deal": DEAL})["id"]
    path = f"/games/{game}"
    with visitor.socket(f"{path}?chance=1") as asking, ada.socket(path) as playing:
        assert asking.next()["type"] == "frame"
        asking.next("chance")
        for seq, move in enumerate(LINE[:20]):
            playing.command(seq, move)
        asking.next("chance", where=lambda message: message["seq"] == 20)
        with visitor.socket(f"{path}?chance=1") as late:
            assert late.next("chance") == told(asking)[-1]
        playing.send({"type": "ping"})
        playing.next("clock")
    assert told(asking) == [{"type": "chance", "game": game} | each for each in chances(ada, game)]
    assert told(playing) == []


def test_a_racer_gets_no_chance_until_the_end_and_the_veiled_none_until_it_lifts(shared_server):
    ada, bea, cy = (shared_server.player(name) for name in ("Ada", "Bea", "Cy"))
    game = ada.post("/races/today/games")["id"]
    cy.post("/races/today/peek")
    for client, error in ((ada, "forbidden"), (bea, "veiled")):
        assert client.http.get(f"/games/{game}/chances").json()["error"] == error

    path = f"/games/{game}?chance=1"
    with ada.socket(path) as racer, bea.socket(path) as veiled, cy.socket(path) as watcher:
        racer.next("clock"), veiled.next("clock")
        racer.command(0, "s")
        watcher.next("chance", where=lambda message: message["seq"] == 1)
        racer.command(1, "resign")
        assert racer.next("chance")["seq"] == 2
        bea.post("/races/today/peek")
        veiled.next("frame", where=lambda frame: frame["board"])
        assert told(veiled) == []
        assert veiled.next("chance") == told(racer)[0]
    assert len(told(racer)) == 1
    assert chances(ada, game) == chances(bea, game)

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from games.engine.deals import deck_of
from tests.support.waiting import until
from tests.winning import DEAL, FINISH_AT, LINE


def test_a_new_game_has_the_documented_shape(shared_server):
    ada = shared_server.player("<i>Ada</i>")
    reply = ada.http.post("/games", json={"deal": "#ms001"})
    game, deck = reply.json(), deck_of("1")
    assert reply.status_code == 201
    assert datetime.fromisoformat(game.pop("started_at")).tzinfo == UTC
    assert game == {
        "id": game["id"],
        "player": {"id": ada.id, "name": "<i>Ada</i>", "bot": False},
        **{"race": None, "ranked": False, "best": None, "deal": "1", "limit_ms": None},
        **{"imported": False, "source": None, "set_aside": None, "paused_ms": 0},
        "frame": {
            **{"type": "frame", "game": game["id"], "seq": 0, "action": "deal"},
            **{"status": "playing", "elapsed_ms": 0},
            "progress": {"home": 0, "hidden": 30, "stock": 64},
            "board": {
                "columns": [{"down": 3, "up": [card]} for card in deck[30:40]],
                "waste": [],
                "foundations": {suit: [0, 0] for suit in "CDHS"},
            },
            **{"legal": ["ai", "bh", "cb", "s"], "safe": []},
            **{"can_undo": False, "can_finish": False},
        },
    }


def test_a_veiled_frame_keeps_only_status_clock_and_cards_home(shared_server):
    ada = shared_server.player()
    game = ada.post("/races/today/games")["id"]
    own = ada.play(game, LINE[:20])
    assert shared_server.visitor().get(f"/games/{game}")["frame"] == {
        **dict.fromkeys(own),
        **{key: own[key] for key in ("type", "game", "seq", "status", "elapsed_ms")},
        "progress": {"home": own["progress"]["home"], "hidden": None, "stock": None},
    }


def test_two_simultaneous_starts_make_one_ranked_game(shared_server):
    ada = shared_server.player()
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: ada.http.post("/races/today/games"), range(8)))
    assert sorted(reply.status_code for reply in replies) == [200] * 7 + [201]
    (game,) = ada.get("/games", player=ada.id)["games"]
    assert {reply.json()["id"] for reply in replies} == {game["id"]}
    assert (game["ranked"], game["deal"]) == (True, None)
    assert 3_600_000 <= game["limit_ms"] <= 25 * 3_600_000


def test_the_same_command_sent_many_times_at_once_is_one_event(shared_server):
    ada = shared_server.player()
    game = ada.post("/games")["id"]
    with ThreadPoolExecutor(8) as pool:
        frames = list(pool.map(lambda _: ada.play(game, ["s"], seq=0), range(8)))
    assert frames == ada.get(f"/games/{game}/frames", since=0)["frames"] * 8


def test_lists_are_newest_first_and_page_without_gaps(shared_server):
    ada = shared_server.player()
    made = [ada.post("/games")["id"] for _ in range(27)]
    ada.play(made[3], ["resign"])
    first = ada.get("/games", player=ada.id)
    ada.post("/games")
    second = ada.get("/games", player=ada.id, cursor=first["next"])
    assert [game["id"] for game in first["games"] + second["games"]] == made[::-1]
    assert second["next"] is None
    resigned = ada.get("/games", player=ada.id, status="resigned")["games"]
    assert [game["id"] for game in resigned] == [made[3]]


def test_a_record_survives_export_and_import_and_a_fork_of_it_can_be_won(serve):
    # A race on this deal would keep its records back.
    server = serve(seeded=False)
    ada, grace = server.player(), server.player("Grace")
    game = ada.post("/games", {"deal": DEAL})["id"]
    with ada.socket(f"/games/{game}") as socket:
        for seq, action in enumerate([*LINE[:FINISH_AT], "resign"]):
            socket.command(seq, action)
    record = grace.http.get(f"/games/{game}/record").text
    imported = grace.http.post("/records", content=record.encode("utf-16")).json()
    assert (imported["imported"], imported["ranked"], imported["player"]["id"]) == (
        True,
        False,
        grace.id,
    )
    assert grace.http.get(f"/games/{imported['id']}/record").text == record

    fork = grace.post(f"/games/{imported['id']}/forks", {"seq": FINISH_AT})
    assert fork["source"] == {"game": imported["id"], "seq": FINISH_AT}
    assert fork["frame"]["can_finish"]
    assert grace.play(fork["id"], ["finish"])["status"] == "won"
    assert server.run("verify").returncode == 0


def test_a_fork_plays_the_moves_that_it_is_given_or_is_not_made(shared_server):
    ada = shared_server.player()
    ada.post("/races/today/peek")
    game = ada.post("/races/today/games")["id"]
    expected = ada.play(game, LINE[:6])
    ada.play(game, ["resign"])
    for moves, error in (
        (["w^"], "illegal"),
        (["resign"], "malformed"),
        (["s"] * 601, "malformed"),
    ):
        refused = ada.http.post(f"/games/{game}/forks", json={"seq": 2, "moves": moves})
        assert refused.json()["error"] == error
    assert len(ada.get("/games", player=ada.id)["games"]) == 1

    fork = ada.post(f"/games/{game}/forks", {"seq": 2, "moves": LINE[2:6]})
    assert (fork["source"]["seq"], fork["frame"]["board"]) == (2, expected["board"])
    assert ada.play(fork["id"], LINE[6:7])["seq"] == 7


def test_an_abandoned_ranked_game_times_out_with_nobody_connected(serve):
    server = serve(RANKFILE_RACE_SECONDS="1")
    ada = server.player()
    game = ada.post("/races/today/games")["id"]
    last = f"from games.models import *; print(Game.objects.get(id='{game}').status)"
    until(lambda: server.shell(last) == "timed_out")
    frame = ada.get(f"/games/{game}")["frame"]
    assert (frame["action"], frame["elapsed_ms"], frame["legal"]) == ("timeout", 1000, [])

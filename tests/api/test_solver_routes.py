import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil

from games.engine.deals import deck_of
from games.engine.events import Dealt
from games.engine.game import begin
from tests.support.games import after
from tests.support.waiting import until


def resigned(client, deal="1"):
    game = client.post("/games", {"deal": deal})["id"]
    client.play(game, ["s", "resign"], seq=0)
    return game


def review(client, game):
    return until(
        lambda: (r := client.http.get(f"/games/{game}/review")).status_code == 200 and r, 90
    )


def solvers(server):
    children = psutil.Process(server.process.pid).children()
    return [worker for child in children for worker in child.children()]


def test_a_review_is_worked_out_once_and_its_line_wins(server):
    ada = server.player()
    game = resigned(ada)
    assert ada.http.get(f"/games/{game}/review").status_code == 202
    found = review(ada, game).json()
    assert (found["winnable_until"], found["lost_from"]) == (1, None)
    assert after(begin(Dealt(deck_of("1"))), "s", *found["winning_line"]).status == "won"

    server.restart()
    assert ada.get(f"/games/{game}/review") == found
    assert solvers(server) == []


def test_moves_go_on_while_a_flood_of_reviews_meets_a_full_queue_and_its_worker_dies(server):
    ada = server.player()
    review(ada, resigned(ada))
    (worker,) = solvers(server)
    worker.suspend()
    try:
        games = [resigned(ada) for _ in range(12)]
        replies = [ada.http.get(f"/games/{game}/review") for game in games]
        assert [reply.status_code for reply in replies] == [202] * 8 + [429] * 4
        assert int(replies[-1].headers["Retry-After"]) > 0
        playing = ada.post("/games")["id"]
        assert ada.play(playing, ["s"] * 10)["seq"] == 10
        assert ada.get(f"/games/{playing}/hint")["reason"]
    finally:
        worker.kill()
    for game in (games[0], games[-1]):
        assert review(ada, game).json()["winnable_until"] == 1


def test_thirty_pupils_who_ask_for_an_easy_deal_together_each_get_their_own(server):
    pupils = [server.player() for _ in range(30)]
    with ThreadPoolExecutor(len(pupils)) as room:
        games = room.map(lambda pupil: pupil.post("/games", {"grade": "easy"}), pupils)
        assert len({game["deal"] for game in games}) == len(pupils)


def test_a_server_refills_its_stock_with_deals_that_can_be_won(serve):
    server = serve(RANKFILE_DEAL_STOCK="1")
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3", timeout=15)) as database:
        with database:
            database.execute("DELETE FROM games_stockeddeal WHERE grade = 'easy'")
        easy = "SELECT deal, winning_line FROM games_stockeddeal WHERE grade = 'easy'"
        deal, line = until(lambda: database.execute(easy).fetchone())
    assert after(begin(Dealt(deck_of(deal))), *line.split()).status == "won"
    assert server.player().post("/games", {"grade": "easy"})["deal"] == deal


def test_a_new_server_has_a_race_at_once_with_the_house_bot_playing_in_it(serve):
    ada = serve(seeded=False).player()
    assert ada.post("/races/today/games")["ranked"]
    with ada.socket("/races/today") as socket:
        rows = socket.next("standings", where=lambda message: message["players"] == 2)["rows"]
    (bot,) = (row for row in rows if row["player"]["bot"])
    assert bot["place"] is None
    with ada.socket(f"/games/{bot['game']}") as socket:
        frame = socket.next("frame", where=lambda frame: frame["seq"] >= 2)
    assert frame["board"] is None
    assert frame["elapsed_ms"] >= 1800


def test_the_bot_plays_on_demand_up_to_a_cap(server):
    visitor = server.visitor()
    replies = [visitor.http.post("/bot-games") for _ in range(5)]
    assert [reply.status_code for reply in replies] == [201] * 4 + [429]
    with visitor.socket(f"/games/{replies[0].json()['id']}") as socket:
        assert socket.next("frame", where=lambda frame: frame["seq"])["board"]


def test_only_the_workers_load_the_compiled_solver(server):
    ada = server.player()
    assert ada.get(f"/games/{ada.post('/games')['id']}/hint")["move"]
    (worker,) = solvers(server)
    libraries = [str(psutil.Process(pid).memory_maps()) for pid in (server.process.pid, worker.pid)]
    assert ["numpy" in each for each in libraries] == [False, True]

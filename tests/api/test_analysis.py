import sqlite3
from contextlib import closing

from games.solver.coach.inquiry import VERSION
from tests.api.test_solver_routes import solvers
from tests.solver.games import bot_moves, buried_king
from tests.support.waiting import until


def imported(client, actions=("resign",)):
    return client.http.post("/records", content=f'[Deal "16"] {" ".join(actions)}').json()["id"]


def ask(client, game):
    return client.http.get(f"/games/{game}/analysis")


def analysis(client, game):
    return until(lambda: (reply := ask(client, game)).status_code == 200 and reply).json()


def test_an_analysis_shows_its_progress_is_stored_and_is_made_again_by_a_newer_coach(server):
    ada = server.player()
    assert ask(ada, ada.post("/games")["id"]).json()["error"] == "conflict"
    game = imported(ada, buried_king())
    assert ask(ada, game).json() == {"progress": 0, "ahead": 0}
    until(lambda: ask(ada, game).json().get("progress"))
    found = analysis(ada, game)
    assert [(each["seq"], each["better"]) for each in found["mistakes"]] == [(126, ["wh"])]
    assert found["version"] == VERSION

    quiet = imported(ada, [*bot_moves("16", 3), "resign"])
    assert analysis(ada, quiet) == {"mistakes": [], "sound": [1, 2, 3], "version": VERSION}
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3", timeout=15)) as db, db:
        assert db.execute("SELECT count(*) FROM games_analysis").fetchone() == (2,)
        db.execute("UPDATE games_analysis SET version = 0, sound = '[]' WHERE game_id = ?", [quiet])
    assert ask(ada, game).json() == found
    assert ask(ada, quiet).status_code == 202
    assert analysis(ada, quiet)["sound"] == [1, 2, 3]


def test_a_players_own_game_goes_ahead_of_a_full_queue_and_outlives_the_worker(server):
    ada, onlooker = server.player(), server.visitor()
    analysis(ada, imported(ada))
    (worker,) = solvers(server)
    worker.suspend()
    try:
        games = [imported(ada) for _ in range(10)]
        replies = [ask(onlooker, game) for game in games[:9]]
        assert [reply.json().get("ahead") for reply in replies] == [*range(8), None]
        assert replies[-1].status_code == 429
        assert ask(ada, games[9]).json()["ahead"] == 0
        assert ask(ada, games[7]).json()["ahead"] == 1
    finally:
        worker.kill()
    for game in (games[0], games[9]):
        assert analysis(ada, game)["mistakes"] == []

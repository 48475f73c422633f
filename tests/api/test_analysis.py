import sqlite3
from contextlib import closing

from games.solver.findings import COACH_VERSION as VERSION
from tests.api.test_solver_routes import solvers
from tests.solver.games import DEAL_16, buried_king
from tests.support.waiting import until


def imported(client, actions=("resign",)):
    return client.http.post("/records", content=f'[Deal "16"] {" ".join(actions)}').json()["id"]


def ask(client, game):
    return client.http.get(f"/games/{game}/analysis")


def analysis(client, game):
    return until(lambda: (reply := ask(client, game)).status_code == 200 and reply).json()


def test_an_analysis_is_stored_and_is_made_again_by_a_newer_coach(server):
    ada = server.player()
    assert ask(ada, ada.post("/games")["id"]).json()["error"] == "conflict"
    game = imported(ada, buried_king())
    assert ask(ada, game).json() == {"progress": 0, "ahead": 0}
    found = analysis(ada, game)
    assert (found["mistakes"][0]["seq"], found["mistakes"][0]["better"]) == (126, ["wh"])
    assert found["mistakes"][0]["reason"].startswith("Turning a card buried the K♠. It was better")
    assert found["mistakes"][0]["goal"] == "play the K♠ from the waste to a column"
    assert found["version"] == VERSION

    quiet = imported(ada, [*DEAL_16[:3], "resign"])
    assert analysis(ada, quiet) == {"mistakes": [], "sound": [1, 2, 3], "version": VERSION}
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3", timeout=15)) as db, db:
        assert db.execute("SELECT count(*) FROM games_analysis").fetchone() == (2,)
        assert "better to" not in str(db.execute("SELECT mistakes FROM games_analysis").fetchall())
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


def test_a_ranked_loss_is_studied_before_anyone_asks_and_other_games_are_not(serve):
    server = serve(RANKFILE_STUDY_LOSSES="on")
    ada = server.player()
    practice, ranked = ada.post("/games")["id"], ada.post("/races/today/games")["id"]
    for game in (practice, ranked):
        ada.play(game, ["s", "s", "s", "resign"])
    with closing(sqlite3.connect(server.data_dir / "rankfile.sqlite3", timeout=15)) as db:
        for table in ("games_analysis", "games_review"):
            query = f"SELECT game_id FROM {table}"
            assert until(lambda query=query: db.execute(query).fetchall()) == [(ranked,)]
    assert ask(ada, ranked).status_code == 200
    assert ada.get(f"/games/{ranked}/review")["winnable_until"] == 3

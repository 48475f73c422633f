"""`serve --workers N`: one port, replaced workers, and chores whose results are stored once."""

import signal
from contextlib import ExitStack, contextmanager

import psycopg

from tests.cluster.load import Load
from tests.cluster.processes import METRICS, family, living, metric, workers
from tests.support.waiting import until


@contextmanager
def only(worker, server):
    """Hold the other workers still, so that this one accepts whatever connects."""
    others = [other for other in workers(server) if other != worker]
    for other in others:
        other.suspend()
    try:
        yield
    finally:
        for other in others:
            other.resume()


def test_any_worker_takes_any_socket_and_metrics_are_their_sum(redis, serve):
    server = serve(workers=2, REDIS_URL=redis.url, **METRICS)
    until(lambda: len(workers(server)) == 2)
    ada = server.player()
    game = ada.post("/games", {"deal": "1"})["id"]
    with ExitStack() as stack:
        players, watchers = [], []
        for worker in workers(server):
            with only(worker, server):
                for client, sockets in ((ada, players), (server.visitor(), watchers)):
                    sockets.append(stack.enter_context(client.socket(f"/games/{game}")))
        for seq in range(10):
            frame = players[seq % 2].command(seq, "s")
            assert [watcher.frame(seq + 1) for watcher in watchers] == [frame, frame]
        players[0].next("crowd", where=lambda crowd: crowd["watching"] == 2)

        assert metric(server, "rankfile_events_total") == 10
        assert metric(server, "rankfile_sockets") == 4
        workers(server)[0].kill()
        until(lambda: metric(server, "rankfile_sockets") == 2)
        assert metric(server, "rankfile_events_total") == 10

    until(lambda: len(workers(server)) == 2)
    descendants = family(server)
    server.stop(signal.SIGINT)
    assert server.process.returncode == 0
    until(lambda: not living(descendants))


def test_a_killed_worker_is_replaced_and_a_killed_supervisor_leaves_no_orphan(
    redis, serve_postgres
):
    server = serve_postgres(workers=2, REDIS_URL=redis.url)
    until(lambda: len(workers(server)) == 2)
    ada = server.player()
    game = ada.post("/games", {"deal": "1"})["id"]
    victim = workers(server)[0]
    with only(victim, server):
        # A hint starts a solver process, which must not outlive its worker.
        ada.get(f"/games/{game}/hint")
    solvers = victim.children(recursive=True)
    assert solvers

    with Load(server) as load:
        load.advance()
        victim.kill()
        load.advance()
        until(lambda: len(set(workers(server)) - {victim}) == 2)
        load.advance()
    load.assert_kept(server)
    assert f"Worker {victim.pid} ended with -{signal.SIGKILL:d}; replacing it" in server.log
    assert not living(solvers)

    descendants = family(server)
    server.kill()
    until(lambda: not living(descendants))


def test_migrations_the_daily_time_outs_and_bot_games_each_happen_once(redis, postgres, serve):
    url = postgres.database()
    shared = {"DATABASE_URL": url, "REDIS_URL": redis.url, "RANKFILE_RACE_SECONDS": "3"}
    servers = [serve(seeded=False, wait=False, workers=count, **shared) for count in (2, 1)]
    until(lambda: [len(workers(server)) for server in servers] == [2, 1])
    assert sum(server.log.count("Applied") for server in servers) == 1

    with psycopg.connect(url, autocommit=True) as database:

        def column(query):
            return [value for (value,) in database.execute(query)]

        def times(kind):
            return column(f"SELECT payload -> 'ms' FROM games_gameevent WHERE kind = '{kind}'")

        # The search for a deal runs at low priority, so a busy machine makes it slow.
        until(lambda: column("SELECT id FROM games_race"))
        games = [server.player().post("/races/today/games") for server in servers]
        assert games[0]["frame"]["board"] == games[1]["frame"]["board"]
        until(lambda: column("SELECT status FROM games_game") == ["timed_out"] * 3)

        assert set(column("SELECT count(*) FROM django_migrations GROUP BY app, name")) == {1}
        assert set(column("SELECT count(*) FROM games_race GROUP BY day")) == {1}
        assert times("timeout") == [3000] * 3

        assert len(column("SELECT id FROM games_game WHERE player_id = 'house-bot'")) == 1
        servers[0].visitor().post("/bot-games")
        until(lambda: len(times("move")) >= 3)
        thinking = column(
            "SELECT (payload -> 'ms')::int - lag((payload -> 'ms')::int, 1, 0) "
            "OVER (PARTITION BY game_id ORDER BY seq) FROM games_gameevent WHERE kind = 'move'"
        )
    # The bot thinks for 0.9 s or more, so three workers that each moved for it would show.
    assert min(thinking) >= 890
    assert servers[1].run("verify").stdout == "Verified 4 games.\n"
    assert not any("ERROR" in server.log for server in servers)

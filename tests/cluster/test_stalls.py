"""A database or a writer that stops answering is reported, and holds nothing up for good."""

import select
import signal
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import psutil
import psycopg

from tests.cluster import rigged
from tests.cluster.load import Load
from tests.support.waiting import until


@contextmanager
def _frozen(postgres):
    parent = psutil.Process(postgres.process.pid)
    parent.suspend()
    processes = parent.children()
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in [*processes, parent]:
            with suppress(psutil.NoSuchProcess):
                process.resume()


class _Relay(socketserver.ThreadingTCPServer):
    """Once `armed`, it swallows a move's COMMIT, and goes silent for good on every open link."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.armed, self.era, self.over = port, False, 0, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def finish_request(self, near, _):
        era, moving = self.era, False
        with socket.create_connection(("127.0.0.1", self.port)) as far, suppress(OSError):
            while data := (source := select.select([near, far], [], [])[0][0]).recv(65536):
                moving = moving or b"INSERT INTO games_gameevent" in data
                if self.armed and moving and source is near and b"COMMIT" in data:
                    self.armed, self.era = False, self.era + 1
                if era != self.era:
                    self.over.wait()
                    return
                (far if source is near else near).sendall(data)

    def server_close(self):
        self.over.set()
        self.shutdown()
        super().server_close()


def _health(server):
    return server.visitor().http.get(f"{server.url}/healthz")


def test_a_frozen_postgres_is_unavailable_and_play_resumes(postgres, serve_postgres):
    server = serve_postgres(**rigged.OPTIONS, ANSWER_SECONDS="2")
    with Load(server, players=2) as load:
        load.advance()
        with _frozen(postgres):
            assert _health(server).status_code == 503
            load.until_each(lambda mover: mover.refusals["unavailable"])
        load.advance()
        until(server.healthy)
    assert "The database failed: PostgreSQL gave no answer" in server.log

    # A command waits for as long as it takes, here for longer than the server does.
    with psycopg.connect(server.env["DATABASE_URL"]) as holder:
        server.stop()
        holder.execute("LOCK games_gameevent")
        verifying = []
        thread = threading.Thread(target=lambda: verifying.append(server.run("verify")))
        thread.start()
        waited = "SELECT 1 FROM pg_locks WHERE waitstart < clock_timestamp() - interval '2.5 s'"
        until(lambda: verifying or holder.execute(waited).fetchone())
    thread.join()
    assert verifying[0].returncode == 0, verifying[0].stderr


def test_play_resumes_past_links_that_stay_silent_and_hold_locks(postgres, seeded_postgres, serve):
    direct = postgres.database(copy_of=seeded_postgres.env["DATABASE_URL"])
    with _Relay(postgres.port) as relay:
        url = direct.replace(f":{postgres.port}/", f":{relay.server_address[1]}/")
        options = {"data_dir": seeded_postgres.data_dir, "DATABASE_URL": url, **rigged.OPTIONS}
        server = serve(seeded=False, ANSWER_SECONDS="1", **options)
        with Load(server, players=2) as load:
            load.advance()
            relay.armed = True
            until(lambda: any(mover.refusals["unavailable"] for mover in load.movers))
            load.advance()
        until(server.healthy)
        server.stop()
    assert "The database failed: PostgreSQL gave no answer" in server.log


def test_sigterm_stops_a_server_whose_postgres_is_frozen(postgres, serve_postgres):
    server = serve_postgres(**rigged.OPTIONS, ANSWER_SECONDS="600", STOP_SECONDS="0.5")
    with _frozen(postgres):
        assert _health(server).status_code == 503
        server.stop(signal.SIGTERM)
    assert "Still busy" in server.log


def test_a_stuck_or_dead_writer_fails_the_probe(serve):
    server = serve(**rigged.OPTIONS, STOP_SECONDS="0.5")
    ada = server.player()
    with ada.socket(f"/games/{ada.post('/games', {'deal': '1'})['id']}") as socket:
        rigged.upset(server, writer="stuck")
        socket.send({"seq": 0, "action": "s"})
        until(lambda: "is stuck" in _health(server).text)
        rigged.upset(server, writer="freed")
        socket.frame(1)
        until(server.healthy)

        rigged.upset(server, writer="dead")
        socket.send({"seq": 1, "action": "s"})
        until(lambda: "has died" in _health(server).text)
    assert _health(server).status_code == 503
    assert "has died" in server.log

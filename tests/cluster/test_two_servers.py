"""Separate servers on one PostgreSQL and Redis act as one, with Redis or without it."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from games.live.hub import POLL_SECONDS
from tests.support.acting import until_home
from tests.support.waiting import until
from tests.winning import LINE


class Rally:
    """A game played through one server and watched through the other."""

    def __init__(self, here, there):
        self.player = here.player()
        self.game = self.player.post("/games", {"deal": "1"})["id"]
        self.watcher = there.visitor().socket(f"/games/{self.game}")
        self.seq = self.watcher.frame(0)["seq"]

    def move(self):
        """Make a move, and wait until the watcher has it."""
        frame = self.player.play(self.game, ["undo" if self.seq % 2 else "s"], self.seq)
        self.seq += 1
        assert self.watcher.frame(self.seq) == frame

    def outruns_the_poll(self):
        """A condition to wait for. Polling alone brings one move a turn, so never meets it."""
        began = time.monotonic()
        for _ in range(3):
            self.move()
        return time.monotonic() - began < POLL_SECONDS


def test_players_and_watchers_on_different_servers_agree(pair):
    ada = pair[0].player()
    game = ada.post("/races/today/games")["id"]
    path = f"/games/{game}"
    with (
        ada.socket(path) as first,
        ada.via(pair[1]).socket(path) as second,
        pair[1].visitor().socket(path) as veiled,
        pair[1].visitor().socket("/races/today") as standings,
        pair[1].visitor().socket("/lobby") as lobby,
    ):
        for socket in (first, second, veiled):
            socket.frame(0)
        # Each server in turn judges a move on a game that the other has just moved on.
        for seq, move in enumerate(LINE):
            socket = (first, second)[seq % 2]
            socket.send({"seq": seq, "action": move})
            assert socket.frame(seq + 1)["action"] == move
        second.frame(len(LINE))
        veiled.frame(len(LINE))
        row = standings.next("standings", where=lambda s: s["rows"][0]["status"] == "won")["rows"][
            0
        ]
        lobby.next("lobby", where=lambda shown: game in [each["id"] for each in shown["games"]])

    stored = ada.get(f"{path}/frames")["frames"]
    assert _frames(first) == _frames(second) == stored
    assert [(f["seq"], f["board"]) for f in _frames(veiled)] == [(f["seq"], None) for f in stored]
    assert (row["game"], row["place"], row["home"]) == (game, 1, 104)
    assert ada.get("/races/today") == ada.via(pair[1]).get("/races/today")


def test_conflicting_commands_through_both_servers_store_exactly_one(pair):
    ada = pair[0].player()
    clients = [ada, ada.via(pair[1])]
    game = ada.post("/games", {"deal": "1"})
    frames, path = [game["frame"]], f"/games/{game['id']}"

    def send(client, seq, action):
        return client.http.post(f"{path}/commands", json={"seq": seq, "action": action}).json()

    with ThreadPoolExecutor(2) as threads:
        for seq in range(30):
            choices = frames[-1]["legal"] + ["undo"] * frames[-1]["can_undo"]
            replies = threads.map(send, clients, [seq, seq], [choices[0], choices[-1]])
            refusal, frame = sorted(replies, key=lambda reply: reply["type"])
            assert (refusal["error"], frame["seq"]) == ("stale", seq + 1)
            frames.append(frame)
        twins = list(threads.map(send, clients, [30, 30], ["resign", "resign"]))
        assert twins[0] == twins[1]
        entered = threads.map(lambda client: client.post("/races/today/games")["id"], clients)
        assert len(set(entered)) == 1

    assert clients[1].get(f"{path}/frames")["frames"] == [*frames, twins[0]]
    assert pair[1].run("verify").returncode == 0


def test_watchers_keep_up_while_redis_is_down_at_start_up_or_later_or_hangs(redis, serve_postgres):
    redis.stop()
    here, there = [serve_postgres(REDIS_URL=redis.url) for _ in range(2)]
    rally = Rally(here, there)

    def logged():
        return there.log.count("Redis is unreachable"), there.log.count("Redis is back")

    def outage(number, end):
        rally.move()
        until(lambda: logged() == (number, number - 1))
        rally.move()
        end()
        until(lambda: logged() == (number, number))
        until(rally.outruns_the_poll)

    outage(1, redis.start)
    redis.stop()
    outage(2, redis.start)
    redis.process.send_signal(signal.SIGSTOP)
    outage(3, lambda: redis.process.send_signal(signal.SIGCONT))
    assert [frame["seq"] for frame in _frames(rally.watcher)] == list(range(rally.seq + 1))


def _frames(socket):
    return [message for message in socket.seen if message["type"] == "frame"]


def test_two_servers_give_the_same_places_and_ghosts(pair):
    players = [pair[n % 2].player(f"P{n}") for n in range(4)]
    games = [player.post("/races/today/games")["id"] for player in players]
    with ExitStack() as stack:
        pages = [
            stack.enter_context(players[0].via(server).socket(f"/races/today/beside/{games[0]}"))
            for server in pair
        ]
        for player, game, cards in zip(players, games, (2, 1, 3, 4), strict=True):
            player.play(game, until_home(cards) + ["resign"] * (cards == 3))

        def settled(message):
            homes = sorted(ghost[3] for ghost in message["ghosts"] if ghost[5])
            over = [ghost[1] for ghost in message["ghosts"] if ghost[5] == "resigned"]
            return (homes, sorted(over)) == ([0, 1, 3, 4], ["House bot", "P2"])

        first, second = (page.next("own", where=settled) for page in pages)
        assert first == second
        assert first["you"] == players[0].get("/races/today")["you"]
        assert first["you"]["place"] == 3

        players[0].play(games[0], ["resign"])
        first, second = (page.next("own", where=lambda message: message["rows"]) for page in pages)
        assert first["rows"] == second["rows"] == players[0].get("/races/today")["rows"]

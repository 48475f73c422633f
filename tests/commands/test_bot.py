"""`rankfile bot`, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.solver.games import LOST_BY_THE_BOT, bot_game
from tests.support.waiting import free_port, until


def bot(url, *arguments):
    out = StringIO()
    call_command("bot", "--url", url, *arguments, stdout=out)
    return out.getvalue()


def games_in(output, server):
    ids = {line.rpartition("/")[2] for line in output.splitlines()}
    return [server.visitor().get(f"/games/{each}") for each in ids]


def actions(game, server):
    return [
        frame["action"] for frame in server.visitor().get(f"/games/{game['id']}/frames")["frames"]
    ]


def advised(number):
    return ["deal", *(advice.move for _, advice in bot_game(number)[:-1])]


def test_each_player_plays_each_game_and_resigns_when_stuck(shared_server):
    options = "--flat-out", "--players", "2", "--games", "2", "--deal", LOST_BY_THE_BOT
    output = bot(shared_server.url + "/", *options)
    games = games_in(output, shared_server)
    assert sorted(game["player"]["name"] for game in games) == ["Bot 1", "Bot 1", "Bot 2", "Bot 2"]
    assert output.count("resigned with") == 4
    for game in games:
        assert game["player"]["bot"]
        assert actions(game, shared_server) == [*advised(LOST_BY_THE_BOT), "resign"]


def test_the_bot_plays_todays_race(shared_server):
    (game,) = games_in(bot(shared_server.url, "--flat-out", "--race"), shared_server)
    assert game["race"] == shared_server.visitor().get("/races/today")["race"]
    assert game["frame"]["status"] in ("won", "resigned")


def test_a_game_is_played_to_a_win_through_a_crash_of_the_server(server):
    def under_way():
        games = server.visitor().get("/games")["games"]
        return any(game["deal"] == "1" and game["frame"]["seq"] > 5 for game in games)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(bot, server.url, "--pace", "0.005", "--deal", "1")
        until(under_way)
        server.kill()
        server.start()
        output = playing.result()
    assert "Bot 1 won with 104 of 104 cards home" in output
    (game,) = games_in(output, server)
    assert actions(game, server) == advised("1")


def test_a_server_that_is_not_there_is_reported_at_once():
    with pytest.raises(CommandError, match=r"Cannot reach http://127.0.0.1:\d+: .*refused"):
        bot(f"http://127.0.0.1:{free_port()}")


def test_a_wrong_path_is_reported(shared_server):
    with pytest.raises(CommandError, match="Check the address"):
        bot(f"{shared_server.url}/elsewhere")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--url", "127.0.0.1:8000"), "is not a server's address"),
        (("--url", "http://"), "is not a server's address"),
        (("--url", "http://127.0.0.1:port"), "is not a server's address"),
        (("--url", "http://[::1"), "is not a server's address"),
        (("--players", "0"), "--players takes a whole number from 1 to 1000"),
        (("--games", "1.5"), "--games takes a whole number"),
        (("--pace", "nan"), "--pace takes a number"),
        (("--deal", "abc"), "is not a deal number"),
        (("--deal", "1", "--race"), "not both"),
    ],
)
def test_bad_options_are_refused(arguments, message):
    with pytest.raises(CommandError, match=message):
        bot(f"http://127.0.0.1:{free_port()}", *arguments)

"""The runner as a site serves it, and `rankfile bot`, each playing programs on a real server."""

import html
import json
import re
import signal

import pytest

from tests.commands.shell import has_ended, output, run
from tests.support.server import ROOT
from tests.support.waiting import free_port, until

# With no site-packages and no PYTHONPATH, it has only the standard library.
RUNNER = "python3 -I -S rankfile-bot.py"

# Keeps each frame in the file that it is given, and turns cards until it cannot. At frame 5 it
# waits for as long as there is a file named `hold`.
LOGGER = """
import json, os, sys, time
for line in sys.stdin:
    print(line, end="", file=open(sys.argv[1], "a"))
    if (frame := json.loads(line))["status"] == "playing":
        while frame["seq"] == 5 and os.path.exists("hold"):
            time.sleep(0.01)
        print("s" if "s" in frame["legal"] else "resign", flush=True)
"""


def download(server, folder):
    (folder / "logger.py").write_text(LOGGER)
    (folder / "rankfile-bot.py").write_bytes(
        server.visitor().http.get(f"{server.url}/rankfile-bot.py").content
    )
    return f"{RUNNER} --url {server.url} --seconds 300"


@pytest.fixture
def runner(shared_server, tmp_path):
    return download(shared_server, tmp_path)


@pytest.fixture(params=["runner", "rankfile bot"])
def either(request, runner):
    return (
        runner if request.param == "runner" else runner.replace(RUNNER, "rankfile bot --flat-out")
    )


def frames(log):
    """Those that have been written whole."""
    lines = log.read_text().split("\n")[:-1] if log.exists() else []
    return [json.loads(line) for line in lines]


def held(line, folder):
    """A run whose program has been asked about frame 5, and has not answered."""
    (folder / "hold").touch()
    playing = run(f"{line} -- python3 logger.py log", folder)
    until(lambda: 5 in [frame["seq"] for frame in frames(folder / "log")], 200)
    return playing


def game_in(out, server):
    return server.visitor().get(f"/games/{out.split('/')[-1].strip()}")


def test_the_page_leads_from_nothing_to_the_bots_table_as_printed(server, tmp_path):
    anyone = server.visitor()
    page = anyone.http.get(f"{server.url}/write-a-bot").text
    blocks = re.findall(r'<pre id="(\w+)"[^>]*><code>(.*?)</code>', page, re.DOTALL)
    printed = {name: html.unescape(text) for name, text in blocks}
    manual = (ROOT / "docs/bots.md").read_text().replace("http://127.0.0.1:8000", server.url)
    assert [text for text in printed.values() if text not in manual] == []
    assert 'href="/rankfile-bot.py"' in page

    (tmp_path / "mybot.py").write_text(printed["example"])
    steps = f"{printed['practice']}\n{printed['daily']}".replace("python3 rankfile-bot.py", RUNNER)
    fetch, practise, race = steps.splitlines()
    output(f"{fetch} --noproxy 127.0.0.1", tmp_path)
    out, said = output(practise, tmp_path)
    assert out.startswith("My bot is playing a practice game")
    out, _ = output(race.replace("TOKEN", re.search(r"--token (\S+)", said)[1]), tmp_path)
    assert out.startswith("My bot is playing its ranked game")

    today = anyone.get("/races/today")["race"]
    server.shell(
        "import time, time_machine; from games.services.races import lifecycle;"
        "time_machine.travel(time.time() + 86400).start(); lifecycle.settle_all()"
    )
    rows = anyone.get(f"/seasons/{today[:7]}", bots=True)["rows"]
    # The house bot of a test resigns without a move.
    assert [row["player"]["name"] for row in rows] == ["My bot"]
    assert anyone.get(f"/seasons/{today[:7]}")["rows"] == []
    assert "My bot" in anyone.http.get(f"{server.url}/seasons/{today[:7]}?bots=true").text


def test_no_typo_spends_the_ranked_game_and_a_second_game_is_called_unranked(
    either, shared_server, tmp_path
):
    bot = shared_server.player("Typist", bot=True)
    race = f"{either} --race --token {bot.player['token']}"
    for program, why in [
        ("-- pyhton3 logger.py log", 'Cannot run "pyhton3"'),
        ("-- python3 loger.py log", "exited with status 2"),
        ("-- python3 -c 'import json; json.loads(input())[\"bord\"]'", "exited with status 1"),
        ("-- echo hello", 'answered "hello"'),
        ("--seconds 0.1 -- sleep 600", "gave no answer"),
    ]:
        refused = run(f"{race} {program}", tmp_path)
        out, errors = refused.communicate(timeout=200)
        assert (refused.returncode, out, why in errors.splitlines()[-1]) == (1, "", True)
    assert bot.get("/races/today")["you"] is None
    assert shared_server.visitor().get("/games", player=bot.id)["games"] == []

    out, _ = output(f"{race} --games 2 -- python3 logger.py log", tmp_path)
    first, _, second, _ = out.splitlines()
    assert ("its ranked game" in first, game_in(first, shared_server)["ranked"]) == (True, True)
    assert ("an unranked" in second, game_in(second, shared_server)["ranked"]) == (True, False)


def test_a_program_that_knows_of_only_one_game_still_races(either, shared_server, tmp_path):
    script = "read f; echo s; read f; echo s; while read f; do echo resign; done"
    out, _ = output(f"{either} --race -- sh -c", tmp_path, script)
    game = game_in(out, shared_server)
    assert (game["ranked"], game["frame"]["seq"], "resigns" in out) == (True, 3, False)


def test_a_program_gets_the_same_frames_from_the_arena_as_from_a_server(
    either, shared_server, tmp_path
):
    output("rankfile arena --first 7 --deals 1 --alone -- python3 logger.py a", tmp_path)
    out, _ = output(f"{either} --deal 7 --games 2 --unlisted -- python3 logger.py b", tmp_path)
    arena, served = (
        [frame | {"game": "", "elapsed_ms": 0} for frame in frames(tmp_path / log)] for log in "ab"
    )
    assert (len(arena), arena[-1]["status"]) == (66, "resigned")
    assert served == arena * 2
    player = game_in(out, shared_server)["player"]["id"]
    assert shared_server.visitor().get("/games", player=player)["games"] == []
    assert not (tmp_path / "data").exists()


def test_a_fault_resigns_and_a_persons_token_does_not_race(either, shared_server, tmp_path):
    out, _ = output(f"{either} -- echo hello", tmp_path)
    assert 'resigns: at frame 0, the program answered "hello"' in out
    assert "resigned with 0" in out
    ada = shared_server.player()
    refused = run(f"{either} --race --token {ada.player['token']} -- cat", tmp_path)
    assert "That token is a person's" in refused.communicate()[1]
    assert ada.get("/games", player=ada.id)["games"] == []


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_the_runner_plays_on_through_a_restart(how, server, tmp_path):
    playing = held(f"{download(server, tmp_path)} --race", tmp_path)
    server.stop(how)
    (tmp_path / "hold").unlink()
    server.start()
    out, errors = playing.communicate(timeout=200)
    assert playing.returncode == 0, errors
    game = game_in(out, server)
    asked = [frame["seq"] for frame in frames(tmp_path / "log") if frame["game"] == game["id"]]
    assert (game["ranked"], game["frame"]["seq"], asked) == (True, 65, list(range(66)))


def test_the_runner_follows_a_game_that_was_ended_elsewhere(runner, shared_server, tmp_path):
    bot = shared_server.player("Overruled", bot=True)
    playing = held(f"{runner} --deal 7 --token {bot.player['token']}", tmp_path)
    game = frames(tmp_path / "log")[0]["game"]
    bot.post(f"/games/{game}/commands", {"seq": 5, "action": "resign"})
    (tmp_path / "hold").unlink()
    assert "Overruled resigned with 0" in playing.communicate(timeout=200)[0]
    assert (playing.returncode, frames(tmp_path / "log")[-1]["seq"]) == (0, 6)


def test_a_stopped_run_ends_its_program_and_the_next_takes_up_the_ranked_game(
    either, shared_server, tmp_path
):
    bot = shared_server.player("Resumer", bot=True)
    race = f"{either} --race --token {bot.player['token']}"
    (tmp_path / "logger.py").write_text(
        f"import os; open('pid', 'w').write(str(os.getpid())){LOGGER}"
    )
    playing = held(race, tmp_path)
    playing.terminate()
    assert "Stopped." in playing.communicate(timeout=200)[1]
    assert playing.returncode == 130
    until(lambda: has_ended((tmp_path / "pid").read_text()))
    left = frames(tmp_path / "log")[-1]["game"]
    (tmp_path / "hold").unlink()
    game = game_in(output(f"{race} -- python3 logger.py log", tmp_path)[0], shared_server)
    assert (game["id"], game["ranked"], game["frame"]["seq"]) == (left, True, 65)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "required: COMMAND"),
        ("--games 0 -- cat", "--games must be at least 1"),
        ("--seconds nan -- cat", "--seconds above 0"),
        ("--deal abc -- cat", "is not a deal number"),
        ("--token rf_wrong -- cat", "token"),
        ("--token rf_x --name Ada -- cat", "not both"),
        ("--url example -- cat", "is not a server's address"),
        ("--url http://127.0.0.1:PORT -- cat", "Cannot reach"),
    ],
)
def test_the_runner_says_what_is_wrong_with_its_options(options, message, runner, tmp_path):
    refused = run(f"{runner} {options.replace('PORT', str(free_port()))}", tmp_path)
    errors = refused.communicate(timeout=200)[1]
    assert refused.returncode != 0
    assert message in errors.splitlines()[-1]
    assert "Traceback" not in errors

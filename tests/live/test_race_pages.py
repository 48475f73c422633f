"""What the pages' own sockets send: the same race as the API tells, and no more than they show."""

from tests.browser.field import enter
from tests.support.acting import until_home


def own(socket, where):
    return socket.next("own", where=where)


def test_a_page_follows_its_own_row_below_the_rows_that_it_shows(server):
    enter(server, *[(f"Rival {n}", len(until_home(2)), 1 + n, True) for n in range(110)])
    ada = server.player()
    with ada.socket("/races/today/top/10") as page, ada.socket("/races/today") as public:
        assert (page.next()["you"], len(page.next()["rows"])) == (None, 10)
        game = ada.post("/races/today/games")["id"]
        assert own(page, lambda m: m["you"])["you"]["place"] == 111
        ada.play(game, until_home(3))
        assert own(page, lambda m: m["you"]["home"] == 3)["you"]["place"] == 1

        stored = ada.get("/races/today")
        pushed = public.next("standings", where=lambda m: m["rows"] == stored["rows"])
        assert pushed == {key: stored[key] for key in stored if key not in ("you", "next")}

        # A change that no notice tells of.
        server.shell(
            f"from games.models import *; Game.objects.filter(id={game!r}).update(voided=True)"
        )
        own(page, lambda m: m["you"] is None)
        page.next("standings", where=lambda m: m["people"] == 110)


def test_the_home_page_gets_four_tiles_with_those_it_can_see_first(server):
    def begin(path):
        player = server.player()
        game = player.post(path)["id"]
        return player.play(game, ["s"])["game"]

    racing = [begin("/races/today/games") for _ in range(5)]
    practising = begin("/games")
    server.player().post("/games")
    with server.visitor().socket("/lobby/tiles") as page:
        page.next("clock")
    games = [message["game"] for message in page.seen[:4]]
    assert [game["id"] for game in games] == [practising, *racing[:1:-1]]
    assert [bool(game["frame"]["board"]) for game in games] == [True, False, False, False]

from concurrent.futures import Future

from games.engine.errors import RateLimited
from games.runtime import workers
from games.services import deals
from tests.support import seed


def test_a_deal_that_is_ready_is_given_even_when_the_solver_is_busy(monkeypatch):
    def busy(*_):
        raise RateLimited("The solver is busy.", 5)

    ready = Future()
    ready.set_result(seed.known_deal())
    monkeypatch.setattr(deals, "_ready", {"easy": ready})
    monkeypatch.setattr(workers.DEALS, "submit", busy)
    assert deals.winnable("easy") == seed.known_deal()

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from games.engine.deals import deck_of
from games.engine.events import Dealt
from games.engine.game import begin
from games.models import StockedDeal
from games.services import deals
from tests.support import seed
from tests.support.games import after

pytestmark = pytest.mark.django_db(transaction=True)


def together(work, items):
    def closing_after(item):
        try:
            return work(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(closing_after, items))


def test_each_stocked_deal_is_given_out_once():
    seed.stock(8)
    stocked = sorted(StockedDeal.objects.values_list("deal", flat=True))
    hard = together(deals.winnable, ["hard"] * 8)
    assert {deal.grade for deal in hard} == {"hard"}
    others = together(deals.winnable, [None] * 16)
    assert sorted(deal.number for deal in hard + others) == stocked
    assert not StockedDeal.objects.exists()


def test_the_stock_is_filled_to_its_size_and_no_further(settings):
    settings.RANKFILE_DEAL_STOCK = 1
    together(deals.stock, [seed.known_deal()] * 8)
    assert StockedDeal.objects.count() == 1
    for grade in ("easy", "hard"):
        assert deals.scarcest() == grade
        deals.stock(replace(seed.known_deal(), grade=grade))
    assert deals.scarcest() is None
    assert deals.winnable("medium") == seed.known_deal()
    assert deals.scarcest() == "medium"


@pytest.mark.processes
def test_an_empty_stock_is_made_up_for_by_a_search():
    deal = deals.winnable("easy")
    assert after(begin(Dealt(deck_of(deal.number))), *deal.line).status == "won"

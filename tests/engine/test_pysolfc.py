"""The engine against games and deals recorded from PySolFC 3.6.1, where those are at hand."""

import json
from pathlib import Path

import pytest

from games.engine.board import visible_board
from games.engine.cards import parse_deck
from games.engine.deals import deck_of
from games.engine.moves import MOVES
from games.engine.position import deal, play
from games.engine.rules import legal_moves

DATA = Path(__file__).parents[3] / "shared" / "data"


def recorded(name):
    if not (DATA / name).exists():
        pytest.skip(f"needs PySolFC's output, which is not distributed: {DATA / name}")
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def test_every_legal_move_list_and_final_position_agrees():
    steps = 0
    for trace in recorded("pysolfc-traces.jsonl"):
        position = deal(parse_deck(trace["deck"]))
        for step in trace["steps"]:
            assert " ".join(legal_moves(position)) == step["legal"]
            position, _ = play(position, MOVES[step["move"]])
            steps += 1
        assert trace["final"] == {
            **json.loads(json.dumps(visible_board(position))),
            "stock": len(position.stock),
            "legal": " ".join(legal_moves(position)),
        }
    assert steps == 7760


def test_every_deal_number_gives_the_same_deck():
    deals = recorded("pysolfc-deals.jsonl")
    assert len(deals) == 32
    for known in deals:
        assert " ".join(deck_of(known["pysol_game"])) == known["deck"]

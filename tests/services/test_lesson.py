"""The guided game is a true game, and what its lines say of the cards is so."""

import re
from collections import Counter

from games.engine.cards import CARDS, RANKS, SUITS, card_name
from games.engine.moves import MOVES, STOCK
from games.engine.position import play
from games.services.study.lesson import START, lesson


def test_the_prepared_position_holds_two_packs_and_the_line_wins_it():
    home = [
        rank + suit
        for suit, heights in zip(SUITS, START.foundations, strict=True)
        for height in heights
        for rank in RANKS[:height]
    ]
    columns = [card for down, up in START.columns for card in down + up]
    assert Counter([*home, *columns, *START.stock, *START.waste]) == Counter(CARDS * 2)
    assert lesson()["frames"][-1]["status"] == "won"


def test_each_step_names_the_card_that_it_moves_and_no_card_out_of_sight():
    position = START
    for step in lesson()["steps"][:-1]:
        named = set(re.findall(r"\w+[♣♦♥♠]", step["point"] + step["task"]))
        hidden = [*position.stock, *(card for down, _ in position.columns for card in down)]
        assert not named & set(map(card_name, hidden))
        position, played = play(position, MOVES[step["action"]])
        assert played.move.source == STOCK or card_name(played.card) in named


def test_the_only_safe_card_before_finish_is_the_one_that_is_called_safe():
    for step, frame in zip(lesson()["steps"][:-1], lesson()["frames"], strict=False):
        assert frame["safe"] == ([step["action"]] if "safe" in step["point"] else [])

"""The table's `play/stuck.js`, which does no search, agrees with an exhaustive one."""

import json
import random
import subprocess
from collections import deque
from itertools import count
from pathlib import Path

from games.engine.board import visible_board
from games.engine.cards import parse_deck
from games.engine.deals import deck_of
from games.engine.moves import HOME, MOVES, WASTE
from games.engine.position import deal, play
from games.engine.rules import legal_moves
from tests.browser.positions import STUCK_DECK, STUCK_MOVES
from tests.support import needs

SCRIPT = Path(__file__).with_name("stuck.mjs")


def way_forward(start):
    """The fewest moves that show a card, play from the waste or send one home; or None."""
    seen, frontier = {start}, deque([(start, [])])
    while frontier:
        position, path = frontier.popleft()
        for action in legal_moves(position):
            after, step = play(position, MOVES[action])
            if step.revealed or step.move.source == WASTE or step.move.target == HOME:
                return [*path, action]
            if after not in seen:
                seen.add(after)
                frontier.append((after, [*path, action]))
    return None


def careless_game(number):
    """Each position of a game that is played until it is won or stuck, with its way forward."""
    dice, position = random.Random(number), deal(deck_of(str(number)))
    while True:
        way, legal = way_forward(position), legal_moves(position)
        yield position, way
        if not way:
            return
        action = dice.choice(legal) if dice.random() < 0.3 else way[0]
        position, _ = play(position, MOVES[action])


def called_stuck(positions):
    node = needs.program("Node", "install it (apt-get install nodejs)", "node")
    given = [{"board": visible_board(p), "progress": {"stock": len(p.stock)}} for p in positions]
    return json.loads(subprocess.check_output([node, SCRIPT], input=json.dumps(given).encode()))


def test_on_200_lost_games_the_table_is_stuck_exactly_when_no_search_finds_progress():
    cases, lost, numbers = [], 0, count(1)
    while lost < 200:
        game = list(careless_game(next(numbers)))
        lost += game[-1][0].home < 104
        cases += [(each, way) for each, way in game if len(each.stock) < 2 and each.home < 104]
    assert called_stuck([position for position, _ in cases]) == [not way for _, way in cases]
    # The hard cases are there: stuck with moves left, and not stuck though no one move helps.
    assert sum(bool(legal_moves(position)) for position, way in cases if not way) > 50
    assert sum(len(way) > 1 for _, way in cases if way) > 50


def test_moves_that_only_lead_round_in_a_circle_do_not_count():
    position = deal(parse_deck(STUCK_DECK))
    for action in STUCK_MOVES:
        position, _ = play(position, MOVES[action])
    assert legal_moves(position) == ["bi2", "ch2", "eg"]
    assert called_stuck([position]) == [True]

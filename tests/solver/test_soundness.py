"""Each kind of pruning, held against search that has none."""

from collections import Counter
from itertools import product
from math import inf
from random import Random

import pytest

from games.engine.cards import CARDS
from games.engine.moves import HOME, MOVES, STOCK
from games.engine.position import play
from games.engine.rules import legal_moves
from games.solver import crowding
from games.solver.burial import Burials
from games.solver.codes import CODE, HOST, ONE
from games.solver.crowding import columns_needed
from games.solver.lines import line_of, moves_for
from games.solver.outline import Outline, secrets_of
from games.solver.search import Search
from tests.solver.endgames import endgame, reachable, winnable, wins
from tests.solver.games import bot_positions


@pytest.mark.parametrize(("cards", "columns"), [(10, 1), (13, 2), (16, 2), (18, 3)])
def test_verdicts_agree_with_unpruned_search(cards, columns):
    verdicts = Counter()
    for seed in range(150):
        position = endgame(seed, cards, columns)
        start, secrets, found = Outline(position), secrets_of(position), set()
        # The search changes its manner at once, part of the way through, or never.
        for in_order in (0, 8, 10**6):
            search = Search(start, secrets)
            search.run(inf, in_order)
            found.add(verdict := search.exhaust(inf, 10**6, Burials(start, secrets)))
            assert verdict == "lost" or wins(position, line_of(position, search.steps)), seed
        assert found == {"won"} or (found == {"lost"} and not winnable(position)), seed
        verdicts[verdict] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 10


def test_a_waste_called_hopeless_is_lost_wherever_the_search_meets_it():
    hopeless = 0
    for seed in range(150):
        start = endgame(seed, 13, 2)
        burials = Burials(Outline(start), secrets_of(start))
        for position, _ in zip(reachable(start), range(40), strict=False):
            if burials.hopeless(Outline(position)):
                hopeless += 1
                assert not winnable(position), seed
    assert hopeless >= 100


def test_no_position_of_a_won_game_is_called_hopeless():
    games = [game for deal in range(1, 7) if (game := bot_positions(str(deal)))[-1].home == 104]
    assert games
    for game in games:
        for position in game[::5]:
            outline = Outline(position)
            assert not Burials(outline, secrets_of(position)).hopeless(outline)


def _outline_after(position, move):
    return Outline(play(position, MOVES[move])[0]).key()


def _shifts(position):
    key = Outline(position).key()
    return [move for move in legal_moves(position) if _outline_after(position, move) == key]


def test_an_outline_has_exactly_the_steps_that_shifting_runs_makes_possible():
    for seed in range(40):
        for position, _ in zip(reachable(endgame(seed, 20, 4)), range(15), strict=False):
            outline, secrets = Outline(position), secrets_of(position)
            by_moves = {
                _outline_after(shifted, move)
                for shifted in reachable(position, _shifts)
                for move in legal_moves(shifted)
            }
            by_steps = {outline.after(step, secrets).key() for step in outline.steps()}
            assert by_steps == by_moves - {outline.key()}


def test_every_step_is_legal_moves_that_reach_the_outline_it_promised():
    kinds = set()
    for position in bot_positions("1") + bot_positions("2"):
        outline, secrets = Outline(position), secrets_of(position)
        for step in outline.steps():
            after, moves = position, moves_for(position, step)
            for move in moves:
                assert move in [MOVES[text] for text in legal_moves(after)]
                after, _ = play(after, move)
            promised, reached = outline.after(step, secrets), Outline(after)
            for field in Outline.__slots__:
                assert getattr(promised, field) == getattr(reached, field)
            kinds.add((len(moves), move.target == HOME, move.source == STOCK))
    assert {(1, False, True), (2, False, False), (2, True, False), (3, True, False)} <= kinds


def _count_by_trying_all_heights(away, heights_now):
    def ranges(suit):
        copies = [2 - away[4 * rank + suit] for rank in range(1, 14)]
        for copy, now in enumerate(heights_now[suit]):
            cap = next((rank for rank, left in enumerate(copies) if left <= copy), 13)
            yield range(now, cap + 1)

    def columns(heights):
        up = Counter()
        for card in CARDS:
            code = CODE[card]
            up[code >> 1] += 2 - away[code] - sum(top >= code >> 2 for top in heights[code & 3])
        return sum(max(0, count - up[HOST[2 * kind]]) for kind, count in list(up.items()))

    suits = [[pair for pair in product(*ranges(s)) if pair[0] >= pair[1]] for s in range(4)]
    return min(map(columns, product(*suits)))


def test_the_count_of_columns_is_never_too_high_and_seldom_too_low(monkeypatch):
    monkeypatch.setattr(crowding, "_MAX_REMEMBERED", 50)
    random, exact = Random(1), 0
    for _ in range(30):
        heights = [sorted((random.randint(0, 2), random.randint(0, 2)))[::-1] for _ in range(4)]
        home = Counter(4 * r + s for s in range(4) for h in heights[s] for r in range(1, h + 1))
        rest = Counter({CODE[card]: 2 for card in CARDS}) - home
        away = Counter(random.sample(list(rest.elements()), 20))
        for suit in range(4):
            away[4 * random.randint(3, 4) + suit] = 2
        tallies = (sum(ONE[card] for card in cards.elements()) for cards in (away, home))
        counted = columns_needed(next(tallies), 0, next(tallies), 0)
        true = _count_by_trying_all_heights(away, heights)
        assert counted <= true
        exact += counted == true
    assert exact >= 25

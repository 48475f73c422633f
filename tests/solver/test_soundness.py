"""Each kind of pruning, held against search that has none."""

from collections import Counter
from itertools import chain, islice, product
from math import inf
from random import Random

import pytest

from games.engine.cards import CARDS
from games.engine.moves import HOME, MOVES, STOCK
from games.engine.position import play
from games.engine.rules import legal_moves
from games.solver.codes import CODE, HOST
from games.solver.core.burial import is_hopeless, new_burials
from games.solver.core.crowding import columns_enough, columns_needed, new_ways
from games.solver.core.tallies import Tally, added
from games.solver.layout import layout_of, step_of
from games.solver.lines import line_of, moves_for
from games.solver.search import Searcher
from tests.solver.endgames import endgame, reachable, winnable, wins
from tests.solver.games import bot_positions

# The last has so little memory that it forgets most of what it proves.
SEARCHES = [(4, Searcher.sweep, 5000), (1024, Searcher.prove, inf), (4, Searcher.prove, inf)]


@pytest.mark.parametrize(("cards", "columns"), [(10, 1), (13, 2), (16, 2), (18, 3)])
def test_verdicts_agree_with_unpruned_search(cards, columns):
    verdicts = Counter()
    for seed in range(150):
        position = endgame(seed, cards, columns)
        layout, found = layout_of(position), set()
        for most_lost, search, budget in SEARCHES:
            verdict, steps = search(Searcher(columns, most_lost), layout, budget)
            found.add(verdict)
            assert verdict == "lost" or wins(position, line_of(position, steps)), seed
        assert found == {"won"} or (found == {"lost"} and not winnable(position)), seed
        verdicts[verdict] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 10


def _followed(position, layout):
    """Every position that the engine's moves lead to, with its outline in this layout."""
    pending, seen = [(position, layout)], {position}
    while pending:
        position, layout = pending.pop()
        yield position, layout
        for move in map(MOVES.get, legal_moves(position)):
            after, step = play(position, move)[0], step_of(position, move)
            if after not in seen:
                seen.add(after)
                pending.append((after, layout.after(step) if step else layout))


def test_a_waste_called_hopeless_is_lost_wherever_the_search_meets_it():
    hopeless = 0
    for seed in range(150):
        start = endgame(seed, 13, 2)
        burials = new_burials(*layout_of(start), columns=2, wastes=16)
        for position, (outline, _) in islice(_followed(start, layout_of(start)), 40):
            if is_hopeless(burials, outline.waste, outline.stock):
                hopeless += 1
                assert not winnable(position), seed
    assert hopeless >= 100


def test_no_position_of_a_won_game_is_called_hopeless():
    games = [game for deal in range(1, 7) if (game := bot_positions(str(deal)))[-1].home == 104]
    assert games
    for game in games:
        for position in game[::5]:
            assert not Searcher(10, 4).is_buried(layout_of(position))


def _facts(layout):
    """All of an outline, with the waste as its cards and not as their places."""
    outline, deck = layout
    waste = tuple(deck[place] for place in range(64) if outline.waste >> place & 1)
    return outline._replace(waste=waste)


def _outline_after(position, move):
    return _facts(layout_of(play(position, MOVES[move])[0]))


def _shifts(position):
    facts = _facts(layout_of(position))
    return [move for move in legal_moves(position) if _outline_after(position, move) == facts]


def test_an_outline_has_exactly_the_steps_that_shifting_runs_makes_possible():
    for seed in range(40):
        for position in islice(reachable(endgame(seed, 20, 4)), 15):
            layout = layout_of(position)
            by_moves = {
                _outline_after(shifted, move)
                for shifted in reachable(position, _shifts)
                for move in legal_moves(shifted)
            }
            by_steps = {_facts(layout.after(step)) for step in layout.steps()}
            assert by_steps == by_moves - {_facts(layout)}


def test_every_step_is_legal_moves_that_reach_the_outline_it_promised():
    kinds = set()
    for position in bot_positions("1") + bot_positions("2"):
        layout = layout_of(position)
        for step in layout.steps():
            after, moves = position, moves_for(position, step)
            for move in moves:
                assert move in [MOVES[text] for text in legal_moves(after)]
                after, _ = play(after, move)
            assert _facts(layout.after(step)) == _facts(layout_of(after))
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


def test_the_count_of_columns_is_never_too_high_and_seldom_too_low():
    random, exact = Random(1), 0
    for _ in range(30):
        heights = [sorted((random.randint(0, 2), random.randint(0, 2)))[::-1] for _ in range(4)]
        home = Counter(4 * r + s for s in range(4) for h in heights[s] for r in range(1, h + 1))
        rest = Counter({CODE[card]: 2 for card in CARDS}) - home
        away = Counter(random.sample(list(rest.elements()), 20))
        for suit in range(4):
            away[4 * random.randint(3, 4) + suit] = 2
        tally = none = Tally(0, 0)
        for card, copies in away.items():
            tally = added(tally, card, copies)
        word = sum(height << 4 * at for at, height in enumerate(chain(*heights)))
        counted = columns_needed(new_ways(), tally, none, word, none, 99)
        true = _count_by_trying_all_heights(away, heights)
        assert counted <= true <= columns_enough(tally, word, none)
        exact += counted == true
    assert exact >= 25

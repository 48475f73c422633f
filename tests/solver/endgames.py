"""Small endgames, and a search of them that prunes nothing and knows only the engine's rules."""

from random import Random

from games.engine.cards import CARDS, DECK_SIZE, RANK, SUIT, SUITS
from games.engine.moves import MOVES
from games.engine.position import Column, Position, play
from games.engine.rules import legal_moves, objection


def endgame(seed, cards=14, columns=3):
    """Random cards on a narrow table: ten columns would leave a small endgame no way to be lost.

    The cards come from a few neighbouring ranks, so that they get in each other's way.
    """
    random = Random(seed)
    heights = [[13, 13] for _ in SUITS]
    for _ in range(cards):
        random.choice(heights)[random.randrange(2)] -= 1
    foundations = tuple((max(pair), min(pair)) for pair in heights)
    left = [card for card in CARDS for top in foundations[SUIT[card]] if RANK[card] > top]
    random.shuffle(left)

    def take(most):
        return tuple(left.pop() for _ in range(min(random.randint(0, most), len(left))))

    piles = []
    for _ in range(columns):
        pile = take(3)
        piles.append(Column(pile[:-1], pile[-1:]))
    stock = take(5)
    return Position(tuple(piles), stock, tuple(left), foundations)


def reachable(position, moves=legal_moves):
    """Every position that the moves lead to, apart from the order of its columns."""
    seen = {position._replace(columns=tuple(sorted(position.columns)))}
    pending = [position]
    while pending:
        yield (position := pending.pop())
        for move in moves(position):
            after, _ = play(position, MOVES[move])
            if (key := after._replace(columns=tuple(sorted(after.columns)))) not in seen:
                seen.add(key)
                pending.append(after)


def winnable(position):
    return any(each.home == DECK_SIZE for each in reachable(position))


def wins(position, line):
    for move in line:
        assert objection(position, MOVES[move]) is None
        position, _ = play(position, MOVES[move])
    return position.home == DECK_SIZE

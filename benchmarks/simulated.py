"""Simulated players, for fitting the win chance and for measuring it and the coach."""

from collections.abc import Iterator
from random import Random

from games.engine.board import visible_board
from games.engine.cards import DECK_SIZE, IS_RED, RANK, Card
from games.engine.deals import LAST_DEAL, deck_of
from games.engine.events import Dealt, Event
from games.engine.moves import HOME, MOVES, NOTATION, STOCK, WASTE, Move
from games.engine.position import Position, deal, play
from games.engine.rules import goes_home
from games.solver.bot import advise

# How often a casual player overlooks a play.
CASUAL = 0.04
# The same for each opener of mixed play. With None, the bot plays from the deal.
_OPENERS = (None, None, CASUAL, CASUAL, CASUAL, CASUAL, 0.1, 0.1, 0.25, 0.6)
# The share of a mixed game's positions that is kept.
_SAMPLED = 1 / 10


def random_number(random: Random) -> str:
    return str(random.randrange(10**19, LAST_DEAL))


def mixed_start(random: Random) -> Position:
    """A new deal, or a position anywhere in a game that is being played casually or worse."""
    start = deal(deck_of(random_number(random)))
    overlooks = random.choice(_OPENERS)
    if overlooks is None:
        return start
    passed = [position for _, position in casual_game(start, random, overlooks)]
    return random.choice([position for position in passed if position.stock or position.hidden])


def mixed_game(random: Random) -> tuple[list[Position], bool]:
    """Some positions with a hidden card, after the real bot takes over; and whether it wins."""
    passed = [position := mixed_start(random)]
    while advice := advise(visible_board(position)):
        position, _ = play(position, MOVES[advice.move])
        passed.append(position)
    hiding = [each for each in passed if each.stock or each.hidden]
    return [each for each in hiding if random.random() < _SAMPLED], position.home == 104


def casual_game(
    position: Position, random: Random, overlooks: float = CASUAL
) -> Iterator[tuple[Move, Position]]:
    """Each move and where it leads. The player is greedy, and stops when nothing is left to do."""
    while True:
        noticed = (
            move for move in _plays(position) if not position.stock or random.random() >= overlooks
        )
        move = next(noticed, Move(STOCK, WASTE) if position.stock else None)
        if move is None:
            return
        position, _ = play(position, move)
        yield move, position


def _plays(position: Position) -> Iterator[Move]:
    """The plays that tempt, best first. A run is split only to send a card home."""
    columns, _, waste, foundations = position
    runs = sorted(
        ((at, up) for at, (_, up) in enumerate(columns) if up),
        key=lambda run: len(columns[run[0]].down) or 4,
    )
    empty = [at for at, (_, up) in enumerate(columns) if not up][:1]
    hosts = {(RANK[up[-1]] - 1, not IS_RED[up[-1]]): at for at, up in runs}

    def onto(card: Card) -> list[int]:
        host = hosts.get((RANK[card], IS_RED[card]))
        return [] if host is None else [host]

    for at, up in [*runs, (WASTE, waste)]:
        if up and goes_home(up[-1], foundations):
            yield Move(at, HOME)
    for at, up in runs:
        yield from (Move(at, target, len(up)) for target in onto(up[0]))
    if waste:
        yield from (Move(WASTE, target) for target in onto(waste[-1]))
    for at, up in runs:
        if columns[at].down:
            yield from (Move(at, target, len(up)) for target in empty)
    for at, up in runs:
        for count in range(1, len(up)):
            if goes_home(up[-count - 1], foundations):
                yield from (Move(at, target, count) for target in onto(up[-count]))
    if waste:
        yield from (Move(WASTE, target) for target in empty)


def casual_losses(seed: str) -> Iterator[tuple[Dealt, list[Event]]]:
    """The games that a casual player loses, each resigned at its end."""
    random = Random(seed)
    while True:
        dealt = Dealt(deck_of(random_number(random)))
        game = list(casual_game(deal(dealt.deck), random))
        if game[-1][1].home < DECK_SIZE:
            actions = [*(NOTATION[move] for move, _ in game), "resign"]
            yield dealt, [Event(seq, each, 0, each) for seq, each in enumerate(actions, 1)]

"""Which moves a position allows, and why it refuses the others."""

from games.engine.cards import DECK_SIZE, IS_RED, RANK, SUIT, Card, card_name, rank_name
from games.engine.moves import COLUMNS, HOME, NOTATION, STOCK, WASTE, Move
from games.engine.position import Foundations, Pile, Position

# A card goes on another when its `_KIND` is the other's `_TAKES`.
_KIND = {card: 2 * rank + IS_RED[card] for card, rank in RANK.items()}
_TAKES = {card: 2 * (rank - 1) + (not IS_RED[card]) for card, rank in RANK.items()}


def goes_home(card: Card, foundations: Foundations) -> bool:
    return RANK[card] - 1 in foundations[SUIT[card]]


def is_safe(card: Card, foundations: Foundations) -> bool:
    """Whether the card can go home with no chance that it, or its place there, is missed."""
    below = RANK[card] - 1
    if foundations[SUIT[card]][1] != below:
        return False
    clubs, diamonds, hearts, spades = foundations
    others = (clubs, spades) if IS_RED[card] else (diamonds, hearts)
    return below < 2 or min(others[0][1], others[1][1]) >= below


def legal_moves(position: Position) -> list[str]:
    """Every legal move, in ASCII order."""
    takers: dict[int, list[int]] = {}
    empty = []
    for target, (_, up) in enumerate(position.columns):
        if up:
            takers.setdefault(_TAKES[up[-1]], []).append(target)
        else:
            empty.append(target)

    moves = ["s"] if position.stock else []
    for source, run in _playable(position):
        if goes_home(run[-1], position.foundations):
            moves.append(NOTATION[source, HOME, 1])
        count = len(run)
        for card in run:
            for target in takers.get(_KIND[card], ()):
                moves.append(NOTATION[source, target, count])
            for target in empty:
                moves.append(NOTATION[source, target, count])
            count -= 1
    moves.sort()
    return moves


def safe_moves(position: Position) -> list[str]:
    return [
        NOTATION[source, HOME, 1]
        for source, run in _playable(position)
        if is_safe(run[-1], position.foundations)
    ]


def objection(position: Position, move: Move) -> str | None:
    """Why the move is illegal, naming face-up cards only; None if it is legal."""
    source, target, count = move
    if source == STOCK:
        return None if position.stock else "The stock is empty, and there is no redeal."

    run = position.waste[-1:] if source == WASTE else position.columns[source].up
    if not run:
        return "The waste is empty." if source == WASTE else f"Column {COLUMNS[source]} is empty."
    if count > len(run):
        cards = "card" if len(run) == 1 else "cards"
        return f"Column {COLUMNS[source]} has only {len(run)} face-up {cards}."

    card = run[-count]
    if target == HOME:
        if goes_home(card, position.foundations):
            return None
        below = rank_name(RANK[card] - 1)
        return f"The {card_name(card)} needs a foundation that ends in the {below} of its suit."

    onto = position.columns[target].up
    if not onto or _TAKES[onto[-1]] == _KIND[card]:
        return None
    if RANK[card] == 13:
        return f"The {card_name(card)} can only move to an empty column."
    colour = "black" if IS_RED[card] else "red"
    return f"The {card_name(card)} needs a {colour} {rank_name(RANK[card] + 1)}."


def finishing_moves(position: Position) -> list[str] | None:
    """What `finish` would play, or None unless that wins."""
    if position.stock or position.hidden:
        return None
    # A frame asks this after every late move, so the trial runs on plain lists.
    piles = [(source, list(run)) for source, run in _playable(position) if source != WASTE]
    piles.insert(0, (WASTE, list(position.waste)))
    heights = [list(pair) for pair in position.foundations]
    moves = []
    for _ in range(DECK_SIZE - position.home):
        for source, pile in piles:
            if pile and (below := RANK[pile[-1]] - 1) in (pair := heights[SUIT[pile[-1]]]):
                pair[pair.index(below)] += 1
                pile.pop()
                moves.append(NOTATION[source, HOME, 1])
                break
        else:
            return None
    return moves or None


def _playable(position: Position) -> list[tuple[int, Pile]]:
    """Each pile that has cards to move, with those cards."""
    runs = [(source, up) for source, (_, up) in enumerate(position.columns) if up]
    if position.waste:
        runs.append((WASTE, position.waste[-1:]))
    return runs

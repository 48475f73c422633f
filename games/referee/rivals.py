"""What else a player could have done: the tempting moves that a move gave up or put off."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine.cards import RANK, RANKS, SUIT, SUITS, Card
from games.engine.moves import HOME, STOCK, WASTE, Move
from games.engine.position import Foundations, Position
from games.engine.rules import is_safe
from games.solver.codes import CODE, HOST


def is_choice(position: Position, move: Move) -> bool:
    """The page can send a safe card home by itself, so that is nobody's choice."""
    return move.target != HOME or not is_safe(card_of(position, move), position.foundations)


def alternatives(position: Position, move: Move) -> tuple[list[Move], list[Move]]:
    """Its rivals, which wanted the same card or place, and the moves that commute with it."""
    empty = [at for at, (_, up) in enumerate(position.columns) if not up]
    if move.target in empty:
        move = Move(move.source, empty[0], move.cards)
    claimed = _claims(position, move, empty)
    rivals: list[Move] = []
    commuting: list[Move] = []
    for other in _tempting(position, empty):
        if other != move:
            apart = claimed.isdisjoint(_claims(position, other, empty))
            (commuting if apart else rivals).append(other)
    return rivals, commuting


def card_of(position: Position, move: Move) -> Card:
    """The highest card that a move from a column or from the waste takes."""
    pile = position.waste if move.source == WASTE else position.columns[move.source].up
    return pile[-move.cards]


def _tempting(position: Position, empty: list[int]) -> Iterator[Move]:
    """The moves that anyone would look at: a run is split only to free a card for home."""
    columns, stock, waste, foundations = position
    if stock:
        yield Move(STOCK, WASTE)
    runs = [(at, up) for at, (_, up) in enumerate(columns) if up]
    hosts: dict[int, list[int]] = {}
    for at, up in runs:
        hosts.setdefault(CODE[up[-1]] >> 1, []).append(at)
    if waste:
        runs.append((WASTE, waste[-1:]))
    wanted = _wanted(foundations)
    for at, up in runs:
        for target in hosts.get(HOST[CODE[up[0]]], ()):
            yield Move(at, target, len(up))
        if empty and (at == WASTE or columns[at].down):
            yield Move(at, empty[0], len(up))
        for card in wanted.intersection(up):
            if cover := up[up.index(card) + 1 :]:
                for target in hosts.get(HOST[CODE[cover[0]]], ()):
                    yield Move(at, target, len(cover))
            else:
                yield Move(at, HOME)


@lru_cache(maxsize=1 << 10)
def _wanted(foundations: Foundations) -> frozenset[Card]:
    """The cards that can go home."""
    return frozenset(
        RANKS[height] + suit
        for suit, heights in zip(SUITS, foundations, strict=True)
        for height in heights
        if height < len(RANKS)
    )


def _claims(position: Position, move: Move, empty: list[int]) -> set[int | Card]:
    """The piles that a move changes, and the place that it takes if that is the last such."""
    source, target, _ = move
    if source == STOCK:
        return {WASTE}
    if target == HOME:
        card = card_of(position, move)
        places = position.foundations[SUIT[card]].count(RANK[card] - 1)
        return {source} if places > 1 else {source, card}
    return {source} if target in empty and len(empty) > 1 else {source, target}

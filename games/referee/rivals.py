"""What a move gave up: the other tempting moves that wanted the same card or the same place."""

from collections.abc import Iterator

from games.engine.cards import RANK, SUIT, Card
from games.engine.moves import HOME, STOCK, WASTE, Move
from games.engine.position import Position
from games.engine.rules import goes_home
from games.solver.codes import CODE, HOST


def rivals(position: Position, move: Move) -> list[Move]:
    """A move that commutes with this one is no rival, since it can still be made afterwards."""
    empty = [at for at, (_, up) in enumerate(position.columns) if not up]
    if move.target in empty:
        move = Move(move.source, empty[0], move.cards)
    claimed = _claims(position, move, empty)
    return [
        other
        for other in _tempting(position, empty)
        if other != move and not claimed.isdisjoint(_claims(position, other, empty))
    ]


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
    for at, up in runs:
        if goes_home(up[-1], foundations):
            yield Move(at, HOME)
        for target in hosts.get(HOST[CODE[up[0]]], ()):
            yield Move(at, target, len(up))
        if empty and (at == WASTE or columns[at].down):
            yield Move(at, empty[0], len(up))
        for count in range(1, len(up)):
            targets = hosts.get(HOST[CODE[up[-count]]])
            if targets and goes_home(up[-count - 1], foundations):
                yield from (Move(at, target, count) for target in targets)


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

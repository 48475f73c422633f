"""Spots a waste that can never be dug out, long before a search would run into it.

A win takes the waste down card by card. At each of those moments the cards still in it are out of
reach, and the rest must fit on the table. docs/solver.md gives the argument.
"""

from itertools import accumulate
from typing import NamedTuple

from games.solver.codes import ONE, tally
from games.solver.crowding import columns_needed
from games.solver.outline import Outline, Secrets

_COLUMNS = 10

# After this many counts for one moment, the cards are given the benefit of the doubt.
B = dict(counts=300)


class _Burial(NamedTuple):
    cards: int
    # The most cards that the stock can have beside this waste.
    most_stock: int
    # The fewest that it must have for the waste to be dug out.
    least_stock: int


class _Option(NamedTuple):
    """What a column holds back if its face-down cards are not all turned up."""

    away: int
    anchor: int


class Burials:
    """Judges the outlines that can follow one start."""

    def __init__(self, start: Outline, secrets: Secrets) -> None:
        self._start, self._stock = start, secrets.stock
        self._stock_tallies = list(accumulate((ONE[card] for card in secrets.stock), initial=0))
        piles = [
            down[:depth] + bytes([anchor])
            for down, depth, anchor in zip(secrets.down, start.depths, start.anchors, strict=True)
            if depth
        ]
        piles.sort(key=len, reverse=True)
        self._options = [
            [_Option(tally(pile[: at + 1]), ONE[pile[at]]) for at in range(1, len(pile))]
            for pile in piles
        ]
        # For each of those columns, the face-down cards in it and in all later ones.
        self._face_down = [
            sum(tally(pile[:-1]) for pile in piles[first:]) for first in range(len(piles) + 1)
        ]
        self._known = {b"": _Burial(0, start.stock, 0)}

    def hopeless(self, outline: Outline) -> bool:
        return self._burial(outline.waste).least_stock > outline.stock

    def _burial(self, waste: bytes) -> _Burial:
        if known := self._known.get(waste):
            return known
        cards, most, least = self._burial(waste[:-1])
        cards += ONE[waste[-1]]
        if not self._start.waste.startswith(waste):
            most = self._stock.rfind(waste[-1], 0, most)
        while least <= most and not self._may_fit(cards + self._stock_tallies[least]):
            least += 1
        self._known[waste] = burial = _Burial(cards, most, least)
        return burial

    def _may_fit(self, away: int) -> bool:
        """Whether the other cards may fit, with each column dug to whatever depth suits."""
        home, options = self._start.home, self._options
        pending = [(0, away, 0, _COLUMNS)]
        for _ in range(B["counts"]):
            if not pending:
                return False
            column, away, anchors, free = pending.pop()
            if columns_needed(away, 0, home, anchors) <= free:
                return True
            # Some later column must stay covered: branch on which is the first.
            if column < len(options) and columns_needed(away, self._face_down[column], home, anchors) <= free:
                pending.append((column + 1, away, anchors, free))
                for option in options[column]:
                    pending.append((column + 1, away + option.away, anchors + option.anchor, free - 1))
        return True

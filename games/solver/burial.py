"""Spots a waste that can never be dug out, long before a search would run into it.

A win takes the waste down card by card. At each of those moments the cards still in it are out of
reach, and the rest must fit on the table. docs/solver.md gives the argument.
"""

from itertools import accumulate
from typing import NamedTuple

from games.solver.codes import ONE, tally
from games.solver.crowding import columns_needed
from games.solver.outline import Outline, Secrets

# How many covers are tried for one moment before the cards get the benefit of the doubt: for the
# waste that a search starts with, and for each of the thousands that it goes on to make.
_FIRST_EFFORT, _LATER_EFFORT = 300, 10


class _Cover(NamedTuple):
    """Columns that still have face-down cards: those cards with their anchors, and how many."""

    away: int = 0
    anchors: int = 0
    columns: int = 0


class _Burial(NamedTuple):
    cards: int
    # The most cards that the stock can have beside this waste.
    most_stock: int
    # The fewest that it must have for the waste to be dug out.
    least_stock: int
    # What let the cards fit, which will probably do so again with one more buried.
    cover: _Cover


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
        # For each of those columns, every depth at which it can be left, as (away, anchor).
        self._depths = [
            [(tally(pile[: at + 1]), ONE[pile[at]]) for at in range(1, len(pile))] for pile in piles
        ]
        # For each, the face-down cards in it and in all later ones.
        self._face_down = [
            sum(tally(pile[:-1]) for pile in piles[first:]) for first in range(len(piles))
        ]
        self._known = {b"": _Burial(0, start.stock, 0, _Cover())}

    def hopeless(self, outline: Outline) -> bool:
        return self._burial(outline.waste).least_stock > outline.stock

    def _burial(self, waste: bytes) -> _Burial:
        if known := self._known.get(waste):
            return known
        cards, most, least, cover = self._burial(waste[:-1])
        cards += ONE[waste[-1]]
        effort = _FIRST_EFFORT
        if not self._start.waste.startswith(waste):
            effort = _LATER_EFFORT
            most = self._stock.rfind(waste[-1], 0, most)
        while least <= most:
            if found := self._find_cover(cards + self._stock_tallies[least], cover, effort):
                cover = found
                break
            least += 1
        self._known[waste] = burial = _Burial(cards, most, least, cover)
        return burial

    def _find_cover(self, away: int, guess: _Cover, effort: int) -> _Cover | None:
        """None only if the other cards cannot fit, however deep each column is dug."""
        home = self._start.home

        def fits(cover: _Cover, optional: int = 0) -> bool:
            needed = columns_needed(away + cover.away, optional, home, cover.anchors)
            return needed + cover.columns <= len(self._start.depths)

        if fits(guess):
            return guess
        # Each entry is a cover, and the first column that may be added to it.
        pending = [(_Cover(), 0)]
        for _ in range(effort):
            cover, first = pending.pop()
            if fits(cover):
                return cover
            for column in range(first, len(self._depths)):
                if not fits(cover, self._face_down[column]):
                    break
                pending += [
                    (_Cover(cover.away + more, cover.anchors + top, cover.columns + 1), column + 1)
                    for more, top in self._depths[column]
                ]
            if not pending:
                return None
        return guess

"""A position with its reversible moves factored out, and the steps that lead on from it.

Shifting face-up runs about never changes what can be done next, so an outline records only which
cards are face up. docs/solver.md gives the argument.
"""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.moves import STOCK, WASTE
from games.engine.position import Position
from games.solver.codes import BOTH, CODE, HOST, KINDS, ONE, home_tally, needs

# As a step's source: a face-up card in a column that does not lie directly on a face-down one.
LOOSE = 13


class Step(NamedTuple):
    """A move that cannot be reversed. From a column, it moves the card on the face-down ones."""

    source: int
    card: int
    home: bool


TURN = Step(STOCK, 0, False)
_STEPS = [[(Step(s, c, False), Step(s, c, True)) for c in range(61)] for s in range(LOOSE + 1)]

Key = tuple[int, bytes, bytes, int]


class Secrets(NamedTuple):
    """The cards that steps turn up."""

    down: tuple[bytes, ...]
    stock: bytes


def secrets_of(position: Position) -> Secrets:
    return Secrets(
        tuple(_coded(column.down) for column in position.columns), _coded(position.stock)
    )


def _coded(pile: tuple[str, ...]) -> bytes:
    return bytes([CODE[card] for card in pile])


class Outline:
    """Holds no hidden card. It is not changed once made: `after` returns a new one."""

    __slots__ = ("anchors", "depths", "home", "loose", "room", "spare", "stock", "waste")

    # Tallies of the cards on the foundations, and of the loose ones.
    home: int
    loose: int
    # For each column, how many cards are face down, and the card on them (0 if there are none).
    depths: bytes
    anchors: bytes
    waste: bytes
    stock: int
    # For each kind, its face-up cards less the loose cards that want to lie on them.
    room: "array[int]"
    # The columns that are empty once every run that can join another has done so.
    spare: int

    def __init__(self, position: Position) -> None:
        columns = position.columns
        self.home = home_tally(position.foundations)
        self.depths = bytes(len(down) for down, _ in columns)
        self.anchors = bytes(CODE[up[0]] if down else 0 for down, up in columns)
        self.waste = _coded(position.waste)
        self.stock = len(position.stock)
        self.loose = 0
        self.room = array("b", bytes(KINDS))
        for down, up in columns:
            for index, card in enumerate(_coded(up)):
                self.room[card >> 1] += 1
                if index or not down:
                    self.loose += ONE[card]
                    self.room[HOST[card]] -= 1
        self.spare = self.depths.count(0) + sum(room for room in self.room if room < 0)

    def key(self) -> Key:
        """Names the outline among those of one deal."""
        return self.home, self.depths, self.waste, self.stock

    def steps(self) -> list[Step]:
        room, spare, waste = self.room, self.spare, self.waste
        steps = self.steps_home(needs(self.home).cards)
        for column, card in enumerate(self.anchors):
            if card and (spare or room[HOST[card]] > 0):
                steps.append(_STEPS[column][card][False])
        if waste and (spare or room[HOST[waste[-1]]] > 0):
            steps.append(_STEPS[WASTE][waste[-1]][False])
        if self.stock:
            steps.append(TURN)
        return steps

    def steps_home(self, cards: tuple[int, ...]) -> list[Step]:
        """The ways to reach these cards, which the foundations must be ready for."""
        steps = []
        top = self.waste[-1] if self.waste else 0
        for card in cards:
            if card == top:
                steps.append(_STEPS[WASTE][card][True])
            if self.spare or self.room[card >> 1] > 0:
                if card in (anchors := self.anchors):
                    steps.append(_STEPS[first := anchors.index(card)][card][True])
                    if (second := anchors.rindex(card)) != first:
                        steps.append(_STEPS[second][card][True])
                if self.loose & BOTH[card]:
                    steps.append(_STEPS[LOOSE][card][True])
        return steps

    def turned_plays(self, secrets: Secrets) -> Iterator[tuple["Outline", Step]]:
        """Each way to play a stock card, and the outline that has just turned it up."""
        wanted, room, spare = needs(self.home), self.room, self.spare
        for left in range(self.stock - 1, -1, -1):
            card = secrets.stock[left]
            home, column = card in wanted.cards, spare or room[HOST[card]] > 0
            if home or column:
                turned = self._turned(left, secrets)
                if home:
                    yield turned, _STEPS[WASTE][card][True]
                if card in wanted.forced:
                    return
                if column:
                    yield turned, _STEPS[WASTE][card][False]

    def _turned(self, left: int, secrets: Secrets) -> "Outline":
        new = _blank(Outline)
        new.home, new.loose, new.depths = self.home, self.loose, self.depths
        new.anchors, new.room, new.spare = self.anchors, self.room, self.spare
        new.waste, new.stock = self.waste + secrets.stock[left : self.stock][::-1], left
        return new

    def after(self, step: Step, secrets: Secrets) -> "Outline":
        # This is the inner loop of every search, so the sums on `room` are written out in place.
        source, card, home = step
        if source == STOCK:
            return self._turned(self.stock - 1, secrets)
        new = _blank(Outline)
        new.home, new.loose, new.waste = self.home, self.loose, self.waste
        new.depths, new.anchors, new.stock = self.depths, self.anchors, self.stock
        room, spare = self.room[:], self.spare
        kind, host = card >> 1, HOST[card]
        if source == WASTE:
            new.waste = self.waste[:-1]
            spare += room[kind] < 0
            room[kind] += 1
        elif source == LOOSE:
            new.loose -= ONE[card]
            spare += room[host] < 0
            room[host] += 1

        if home:
            new.home += ONE[card]
            taken = kind
        else:
            new.loose += ONE[card]
            taken = host
        room[taken] -= 1
        spare -= room[taken] < 0

        if source < STOCK:
            depth = self.depths[source] - 1
            shown = secrets.down[source][depth]
            spare += room[shown >> 1] < 0
            room[shown >> 1] += 1
            if not depth:
                new.loose += ONE[shown]
                room[HOST[shown]] -= 1
                spare += room[HOST[shown]] >= 0
                shown = 0
            new.depths = self.depths[:source] + _BYTE[depth] + self.depths[source + 1 :]
            new.anchors = self.anchors[:source] + _BYTE[shown] + self.anchors[source + 1 :]
        new.room, new.spare = room, spare
        return new


_blank = object.__new__
_BYTE = [bytes([value]) for value in range(256)]

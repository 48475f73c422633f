"""The compiled core's outlines and steps, for Python to use."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from games.engine.cards import SUIT
from games.engine.moves import HOME, STOCK, WASTE, Move
from games.engine.position import Position
from games.solver.codes import BLANK, CODE, SUITS
from games.solver.core import outline as core
from games.solver.core import rollouts, tallies
from games.solver.core.compiling import Ints
from games.solver.core.outline import FULL_STOCK, HOMEWARD, LOOSE, Outline


class Step(NamedTuple):
    """A move that cannot be reversed. From a column, it moves the card on the face-down ones."""

    source: int
    card: int
    home: bool

    @property
    def shows(self) -> bool:
        return self.source <= STOCK


TURN = Step(STOCK, BLANK, False)


class Layout(NamedTuple):
    """An outline with its deck. Two outlines compare only if they came from one layout."""

    outline: Outline
    deck: Ints

    def steps(self) -> list[Step]:
        found = core.steps(*self)
        return [self.named(at) for at in range(found.bit_length()) if found >> at & 1]

    def allows(self, step: Step) -> bool:
        number = self.numbered(step)
        return bool(core.steps(*self) >> number & 1) and self.named(number) == step

    def named(self, number: int) -> Step:
        card = core.card_of(self.outline, number, self.deck)
        return Step(core.source_of(number), card, number >= HOMEWARD)

    def numbered(self, step: Step) -> int:
        if step.source == LOOSE:
            return LOOSE + tallies.foundation_for(self.outline.home, step.card)
        return step.source + HOMEWARD * step.home

    def after(self, step: Step) -> "Layout":
        return Layout(core.after(self.outline, self.numbered(step), self.deck), self.deck)

    def as_seen(self) -> "Layout":
        """With a blank for each card that is face down or in the stock."""
        seen = np.empty_like(self.deck)
        rollouts.hide(*self, seen)
        return Layout(self.outline, seen)

    def numbers(self, steps: Iterable[Step]) -> Ints:
        """Of steps that follow one another from here."""
        layout, numbers = self, []
        for step in steps:
            numbers.append(layout.numbered(step))
            layout = layout.after(step)
        return np.array(numbers, np.int64)

    def along(self, numbers: Iterable[int]) -> tuple[Step, ...]:
        """The names of steps that follow one another from here."""
        outline, steps = self.outline, []
        for number in map(int, numbers):
            steps.append(Layout(outline, self.deck).named(number))
            outline = core.after(outline, number, self.deck)
        return tuple(steps)


def layout_of(position: Position) -> Layout:
    columns, stock, waste, foundations = position
    if len(stock) + len(waste) > FULL_STOCK or any(len(down) > 3 for down, _ in columns):
        raise ValueError("No deal leads to this position.")
    first = FULL_STOCK - len(stock) - len(waste)
    deck = [BLANK] * first + [CODE[card] for card in waste + stock[::-1]]
    deck += [BLANK] * (core.PLACES - FULL_STOCK)
    depths, loose = 0, []
    for column, (down, up) in enumerate(columns):
        pile = [CODE[card] for card in down + up]
        anchored = len(down) + 1 if down else 0
        deck[core.place(column, 0) : core.place(column, anchored)] = pile[:anchored]
        depths |= len(down) << 2 * column
        loose += pile[anchored:]
    heights = [height for suit in SUITS for height in foundations[SUIT[f"A{suit}"]]]
    in_waste = (1 << len(waste)) - 1 << first
    bare = Outline(
        home=sum(height << 4 * at for at, height in enumerate(heights)),
        depths=depths,
        black_loose=0,
        red_loose=0,
        even_room=core.BARE_ROOM,
        odd_room=core.BARE_ROOM,
        spare=sum(not down for down, _ in columns),
        # The core's words are signed.
        waste=in_waste - (in_waste >> 63 << 64),
        stock=len(stock),
    )
    cards = np.array(deck, np.int64)
    return Layout(core.with_cards(bare, cards, np.array(loose, np.int64)), cards)


def step_of(position: Position, move: Move) -> Step | None:
    """None for a shift, which can simply be moved back."""
    source, target, count = move
    if source == STOCK:
        return TURN
    if source == WASTE:
        return Step(WASTE, CODE[position.waste[-1]], target == HOME)
    down, up = position.columns[source]
    if down and count == len(up):
        return Step(source, CODE[up[0]], target == HOME)
    return Step(LOOSE, CODE[up[-1]], True) if target == HOME else None

"""The choices that a player made, each beside the bot's. No card that was still unseen is kept."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.engine.events import Dealt, Event
from games.engine.game import states
from games.engine.moves import HOME, MOVES, STOCK, WASTE, Move
from games.engine.position import Column, Pile, Position
from games.solver.codes import CODE, UNSEEN, needs
from games.solver.outline import LOOSE, TURN, Outline, Secrets, Step, secrets_of
from games.solver.planning import plan
from games.solver.rollouts import ending, is_open
from games.solver.sight import unseen_cards


class Choice(NamedTuple):
    """Event `seq`, which was played in `position`."""

    seq: int
    action: str
    position: Position
    # None for a shift, which can simply be moved back.
    played: Step | None
    # What the bot would do instead, up to the step that makes the difference. Empty if it would
    # have come to the same thing.
    advised: tuple[Step, ...]


def choices(dealt: Dealt, events: Sequence[Event]) -> Iterator[Choice]:
    """One for each move that stands. A move that was undone cost nothing."""
    standing: list[tuple[int, str, Position]] = []
    every = states(dealt, events)
    position = next(every).position
    # How many cards of each column, and last of the stock, have never been shown.
    never = [len(pile) for pile in _piles(position)]
    for state in every:
        if state.action in MOVES:
            standing.append((state.seq, state.action, _as_known(position, never)))
        elif state.action == "undo":
            standing.pop()
        position = state.position
        never = [min(count, len(pile)) for count, pile in zip(never, _piles(position), strict=True)]

    for seq, action, known in standing:
        step = _step_of(known, MOVES[action])
        yield Choice(seq, action, known, step, _instead(known, step) if step else ())


def shuffles(position: Position, random: Random) -> Iterator[Secrets]:
    """Endless ways in which the unseen cards might lie."""
    known = secrets_of(position)
    piles = [*known.down, known.stock]
    gaps = [pile.count(CODE[UNSEEN]) for pile in piles]
    cards = unseen_cards(Outline(position))
    # Cards that were shown and then hidden again by undo stay where the player saw them.
    for card in b"".join(pile[gap:] for pile, gap in zip(piles, gaps, strict=True)):
        cards.remove(card)
    while True:
        random.shuffle(cards)
        pool, dealt = bytes(cards), []
        for pile, gap in zip(piles, gaps, strict=True):
            dealt.append(pool[:gap] + pile[gap:])
            pool = pool[gap:]
        yield Secrets(tuple(dealt[:-1]), dealt[-1])


def _piles(position: Position) -> list[Pile]:
    return [*(column.down for column in position.columns), position.stock]


def _as_known(position: Position, never: list[int]) -> Position:
    *downs, stock = (
        (UNSEEN,) * count + pile[count:]
        for count, pile in zip(never, _piles(position), strict=True)
    )
    columns = (Column(down, up) for down, (_, up) in zip(downs, position.columns, strict=True))
    return position._replace(columns=tuple(columns), stock=stock)


def _step_of(position: Position, move: Move) -> Step | None:
    """None for a shift."""
    source, target, count = move
    if source == STOCK:
        return TURN
    if source == WASTE:
        return Step(WASTE, CODE[position.waste[-1]], target == HOME)
    down, up = position.columns[source]
    if down and count == len(up):
        return Step(source, CODE[up[0]], target == HOME)
    return Step(LOOSE, CODE[up[-1]], True) if target == HOME else None


def _instead(position: Position, step: Step) -> tuple[Step, ...]:
    outline, secrets = Outline(position), secrets_of(position)
    after = outline.after(step, secrets)
    if is_open(outline) and (ending(outline), ending(after)) != ("won", "lost"):
        return ()
    advised = _onward(outline, secrets)
    if not advised or advised[0] == step:
        return ()
    played = (step,) if step.source <= STOCK else (step, *_onward(after, secrets))
    if played[-1] == advised[-1] and sorted(played) == sorted(advised):
        return ()

    telling = []
    for index, each in enumerate(advised):
        if each not in played and not (each.home and each.card in needs(outline.home).forced):
            telling.append(index)
        outline = outline.after(each, secrets)
    if step is TURN:
        # What matters most about a turn is the card that it buries.
        telling = [at for at, each in enumerate(advised) if each.source == WASTE] or telling
    return advised[: telling[0] + 1] if telling else advised


def _onward(outline: Outline, secrets: Secrets) -> tuple[Step, ...]:
    """The bot's steps, up to one that shows a card."""
    steps: list[Step] = []
    while planned := plan(outline):
        for step in planned:
            steps.append(step)
            if step.source <= STOCK:
                return tuple(steps)
            outline = outline.after(step, secrets)
    return tuple(steps)

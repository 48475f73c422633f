"""The moves that simulated honest people choose, from the greedy to the nearly perfect."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from benchmarks.simulated import casual_game
from games.engine.cards import IS_RED, RANK, SUIT, Card
from games.engine.moves import HOME, STOCK, WASTE, Move
from games.engine.position import Column, Position, play
from games.engine.rules import goes_home, is_safe
from games.solver.layout import layout_of
from games.solver.lines import moves_for
from games.solver.planning import plan

Line = list[Move]

# Which column a player looks at first. With None, their eye falls anywhere.
_GLANCES: dict[str, Callable[[int, Column], float] | None] = {
    "anywhere": None,
    "left": lambda at, column: at,
    "right": lambda at, column: -at,
    "middle": lambda at, column: abs(at - 4.5),
    "shallow": lambda at, column: len(column.down) or 4,
    "deep": lambda at, column: -len(column.down),
    "high": lambda at, column: -RANK[column.up[0]],
    "long": lambda at, column: -len(column.up),
}


class Habits(NamedTuple):
    glance: str
    # A card goes home at once if it is at most this far above the other colour's foundations.
    lead: int
    # As one tap does, puts a waste card in a column when it could go home.
    builds_first: bool
    waste_first: bool
    # The lowest waste card that is given an empty column.
    worth_a_column: int
    splits: bool
    # Has "Send safe cards home" on.
    quick: bool
    overlooks: float


def some_habits(random: Random, overlooks: float) -> Habits:
    return Habits(
        glance=random.choice([name for name, glance in _GLANCES.items() if glance]),
        lead=random.choice((2, 3, 13, 13)),
        builds_first=random.random() < 0.5,
        waste_first=random.random() < 0.3,
        worth_a_column=random.choice((1, 1, 1, 7, 11, 13)),
        splits=random.random() < 0.7,
        quick=random.random() < 0.5,
        overlooks=overlooks,
    )


def casual_line(start: Position, random: Random) -> Line:
    return [move for move, _ in casual_game(start, random)]


def habitual_line(position: Position, random: Random, habits: Habits) -> Line:
    """Makes the first play that tempts, and stops when none is left."""
    line: Line = []
    while True:
        overlooks = habits.overlooks if position.stock else 0
        noticed = (
            move for move in _plays(position, random, habits) if random.random() >= overlooks
        )
        move = (habits.quick and safe_move(position)) or next(noticed, None)
        if not move and not position.stock:
            return line
        line.append(move or Move(STOCK, WASTE))
        position, _ = play(position, line[-1])


def safe_move(position: Position) -> Move | None:
    for at, (_, up) in enumerate(position.columns):
        if up and is_safe(up[-1], position.foundations):
            return Move(at, HOME)
    if position.waste and is_safe(position.waste[-1], position.foundations):
        return Move(WASTE, HOME)
    return None


def _plays(position: Position, random: Random, habits: Habits) -> Iterator[Move]:
    columns, stock, waste, foundations = position
    glance = _GLANCES[habits.glance] or (lambda at, column: random.random())
    filled = sorted((each for each in enumerate(columns) if each[1].up), key=lambda x: glance(*x))
    runs = [(at, column.up) for at, column in filled]
    empty = [at for at, (_, up) in enumerate(columns) if not up][:1]
    hosts = {(RANK[up[-1]] - 1, not IS_RED[up[-1]]): at for at, up in reversed(runs)}

    def onto(source: int, card: Card, count: int) -> list[Move]:
        host = hosts.get((RANK[card], IS_RED[card]))
        return [] if host is None else [Move(source, host, count)]

    def ready(card: Card) -> bool:
        if not goes_home(card, foundations):
            return False
        others = (0, 3) if SUIT[card] in (1, 2) else (1, 2)
        return not stock or RANK[card] - habits.lead <= min(foundations[s][1] for s in others)

    from_waste: list[Move] = []
    if waste:
        home = [Move(WASTE, HOME)] if goes_home(waste[-1], foundations) else []
        build = onto(WASTE, waste[-1], 1)
        builds = (habits.builds_first and stock and RANK[waste[-1]] > 2) or not ready(waste[-1])
        from_waste = build + home if builds else home + build

    if habits.waste_first:
        yield from from_waste
    yield from (Move(at, HOME) for at, up in runs if ready(up[-1]))
    for at, up in runs:
        yield from onto(at, up[0], len(up))
    if not habits.waste_first:
        yield from from_waste
    for target in empty:
        yield from (Move(at, target, len(up)) for at, up in runs if columns[at].down)
    if habits.splits or not stock:
        for at, up in runs:
            for count in range(1, len(up)):
                if ready(up[-count - 1]):
                    yield from onto(at, up[-count], count)
    if waste and (not stock or RANK[waste[-1]] >= habits.worth_a_column):
        yield from (Move(WASTE, target) for target in empty)


def skilled_line(position: Position, random: Random, whim: float) -> Line:
    """Plans as the bot does, but misjudges each outline by up to `whim`."""
    layout = layout_of(position)
    line: Line = []
    while steps := plan(layout, whim, random.getrandbits(48)):
        for step in steps:
            for move in moves_for(position, step):
                position, _ = play(position, move)
                line.append(move)
            layout = layout.after(step)
            if step.shows:
                break
    return line

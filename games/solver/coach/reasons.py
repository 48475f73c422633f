"""Why the better move was better, by the five points of good play on `/how-to-play`.

Every sentence states only what can be checked on the board.
"""

from games.engine.cards import IS_RED, RANK, Card, card_name, rank_name
from games.engine.moves import HOME, MOVES, NOTATION, STOCK, WASTE, Move
from games.engine.position import Position, play
from games.solver.coach.choices import Choice
from games.solver.codes import CODE, HOST
from games.solver.lines import moves_for

NO_RUSH, EVENLY, EMPTY_COLUMNS, SPLIT, NOT_THE_END = range(1, 6)

# A card that goes home this far above every foundation of the other colour has run ahead.
_AHEAD = 3

# A move, with the position that it is made in.
_Made = tuple[Position, Move]


def explain(choice: Choice) -> tuple[tuple[str, ...], int, str]:
    """The better moves, the point that was broken, and the reason."""
    position = choice.position
    line: list[_Made] = []
    for step in choice.advised:
        for move in moves_for(position, step):
            line.append((position, move))
            position, _ = play(position, move)
    played = choice.position, MOVES[choice.action]
    point, fault = _fault(played, line)
    reason = f"{fault} It was better to {_advice(line)}."
    return tuple(NOTATION[move] for _, move in line), point, reason


def _fault(played: _Made, line: list[_Made]) -> tuple[int, str]:
    position, move = played
    if not position.stock and any(map(_shifts, line)):
        return NOT_THE_END, "The stock was empty, but shifting a run could still free more."
    if move.source == STOCK:
        if line[-1][1].source == WASTE:
            return _point_of(line), f"Turning a card buried {_name(position.waste[-1])}."
        return _point_of(line), "You turned a card while there was still a play on the table."
    card = _card(played)
    if move.target == HOME:
        return _rushed(position, card, line)
    if onto := position.columns[move.target].up:
        return _point_of(line), f"You covered {_name(onto[-1])} with {_run(played)}."
    last = sum(not column.up for column in position.columns) == 1
    spent = f"You spent {'your only' if last else 'an'} empty column on {_run(played)}"
    return EMPTY_COLUMNS, spent + (", which uncovered nothing." if move.source == WASTE else ".")


def _rushed(position: Position, card: Card, line: list[_Made]) -> tuple[int, str]:
    name, rank = _name(card), RANK[card]
    if line[-1][1].target == HOME and _card(line[-1]) == card:
        return _point_of(line), f"You sent the wrong {card_name(card)} home."
    colour = "black" if IS_RED[card] else "red"
    clubs, diamonds, hearts, spades = position.foundations
    others = clubs + spades if IS_RED[card] else diamonds + hearts
    waiting = sum(height < rank - 1 for height in others)
    if rank < 3 or not waiting:
        return _point_of(line), f"Sending {name} home could wait."
    held = f"{colour} {rank_name(rank - 1)}"
    if rank - max(others) >= _AHEAD:
        behind = f"was past the {rank_name(max(others))}" if any(others) else "had begun"
        return EVENLY, (
            f"You sent {name} home when no {colour} foundation {behind}, "
            f"which left the {held}s one card fewer to lie on."
        )
    left = "one was" if waiting == 1 else f"{('two', 'three', 'four')[waiting - 2]} were"
    return NO_RUSH, f"Once home, {name} could not hold a {held}, and {left} still in play."


def _point_of(line: list[_Made]) -> int:
    """The point that the better moves follow."""
    position, move = line[-1]
    if any(_splits(made) for made in line):
        return SPLIT
    if move.source == STOCK:
        return NO_RUSH
    if _clears(line[-1]) or (move.target != HOME and not position.columns[move.target].up):
        return EMPTY_COLUMNS
    return EVENLY if move.target == HOME else NO_RUSH


def _advice(line: list[_Made]) -> str:
    """The last of the better moves, after the most telling of those that lead up to it."""
    *before, last = line
    if not before:
        return _deed(last) + _gain(last)
    first = next((made for made in before if _splits(made)), before[-1])
    ending = _deed(last) + _gain(last)
    if len(before) == 1:
        return f"{_deed(first)}, and then {ending}"
    return f"play {len(line)} moves, in which you {_deed(first)}, and at last {ending}"


def _gain(made: _Made) -> str:
    """What a move is good for, as the end of a sentence."""
    position, move = made
    if _clears(made):
        down = position.columns[move.source].down
        return " to uncover a face-down card" if down else " to empty a column"
    if move.source != WASTE:
        return ""
    card = position.waste[-1]
    for _, up in position.columns:
        if move.target != HOME and up and HOST[CODE[up[0]]] == CODE[card] >> 1:
            return f", so that {_name(up[0])} could move onto it"
    return f", to reach {_name(position.waste[-2])} under it" if len(position.waste) > 1 else ""


def _deed(made: _Made) -> str:
    position, move = made
    if move.source == STOCK:
        return "turn a card"
    run, origin = _run(made), " from the waste" if move.source == WASTE else ""
    if move.target == HOME:
        return f"send {run} home{origin}"
    onto = position.columns[move.target].up
    where = f"onto {_name(onto[-1])}" if onto else "into an empty column"
    if _splits(made):
        freed = position.columns[move.source].up[-move.cards - 1]
        return f"split a run to free {_name(freed)}, moving {run} {where}"
    return f"move {run}{origin} {where}"


def _clears(made: _Made) -> bool:
    """Whether it takes all of a column's face-up cards."""
    position, move = made
    return move.source < STOCK and move.cards == len(position.columns[move.source].up)


def _splits(made: _Made) -> bool:
    return made[1].source < STOCK and made[1].target != HOME and not _clears(made)


def _shifts(made: _Made) -> bool:
    position, move = made
    bare = move.source < STOCK and not position.columns[move.source].down
    return _splits(made) or (bare and move.target != HOME)


def _card(made: _Made) -> Card:
    position, (source, _, count) = made
    return position.waste[-1] if source == WASTE else position.columns[source].up[-count]


def _run(made: _Made) -> str:
    name = _name(_card(made))
    return name if made[1].cards == 1 else f"the run from {name}"


def _name(card: Card) -> str:
    return f"the {card_name(card)}"

"""Why the better move was better, by the five points of good play on `/how-to-play`.

Every phrase states only what can be checked on the board.
"""

from games.engine.cards import IS_RED, RANK, Card
from games.engine.moves import HOME, MOVES, NOTATION, STOCK, WASTE, Move
from games.engine.position import Position, play
from games.solver.coach.choices import Choice
from games.solver.codes import CODE, HOST
from games.solver.findings import Phrase
from games.solver.lines import moves_for

NO_RUSH, EVENLY, EMPTY_COLUMNS, SPLIT, NOT_THE_END = range(1, 6)

# A card that goes home this far above every foundation of the other colour has run ahead.
_AHEAD = 3

# A move, with the position that it is made in.
_Made = tuple[Position, Move]


def explain(choice: Choice) -> tuple[tuple[str, ...], int, dict[str, Phrase]]:
    """The better moves, the point that was broken, and the reason's parts."""
    position = choice.position
    line: list[_Made] = []
    for step in choice.advised:
        for move in moves_for(position, step):
            line.append((position, move))
            position, _ = play(position, move)
    played = choice.position, MOVES[choice.action]
    point, fault = _fault(played, line)
    why = {"fault": fault, "goal": _deed(line[-1]), "gain": _gain(line[-1])}
    if len(line) > 1:
        why["first"] = _deed(line[0])
        why["way"] = ["splitting" if any(map(_splits, line[1:])) else "plain"]
    return tuple(NOTATION[move] for _, move in line), point, why


def _fault(played: _Made, line: list[_Made]) -> tuple[int, Phrase]:
    position, move = played
    if not position.stock and any(map(_shifts, line)):
        return NOT_THE_END, ["could_shift"]
    if move.source == STOCK:
        if line[-1][1].source == WASTE:
            return _point_of(line), ["buried", position.waste[-1]]
        return _point_of(line), ["turned_early"]
    if move.target == HOME:
        return _rushed(position, _card(played), line)
    if onto := position.columns[move.target].up:
        return _point_of(line), ["covered", _run(played), onto[-1]]
    last = sum(not column.up for column in position.columns) == 1
    code = "spent_last_column" if last else "spent_column"
    return EMPTY_COLUMNS, [code + ("_idly" if move.source == WASTE else ""), _run(played)]


def _rushed(position: Position, card: Card, line: list[_Made]) -> tuple[int, Phrase]:
    if line[-1][1].target == HOME and _card(line[-1]) == card:
        return _point_of(line), ["wrong_twin", card]
    clubs, diamonds, hearts, spades = position.foundations
    others = clubs + spades if IS_RED[card] else diamonds + hearts
    waiting = sum(height < RANK[card] - 1 for height in others)
    if RANK[card] < 3 or not waiting:
        return _point_of(line), ["could_wait", card]
    if RANK[card] - max(others) >= _AHEAD:
        return EVENLY, ["ran_ahead", card, max(others)]
    return NO_RUSH, ["could_hold", card, waiting]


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


def _gain(made: _Made) -> Phrase:
    """What a move is good for."""
    position, move = made
    if _clears(made):
        return ["uncovers" if position.columns[move.source].down else "empties"]
    if move.source != WASTE:
        return ["nothing"]
    card = position.waste[-1]
    for _, up in position.columns:
        if move.target != HOME and up and HOST[CODE[up[0]]] == CODE[card] >> 1:
            return ["hosts", up[0]]
    return ["reaches", position.waste[-2]] if len(position.waste) > 1 else ["nothing"]


def _deed(made: _Made) -> Phrase:
    position, move = made
    if move.source == STOCK:
        return ["turn"]
    origin = "waste_" if move.source == WASTE else "split_" if _splits(made) else ""
    freed = [position.columns[move.source].up[-move.cards - 1]] if _splits(made) else []
    if move.target == HOME:
        return [f"{origin}home", _run(made)]
    onto = position.columns[move.target].up[-1:]
    return [origin + ("onto" if onto else "to_empty"), _run(made), *onto, *freed]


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
    position, (source, _, count) = made
    return _card(made) if source == WASTE else " ".join(position.columns[source].up[-count:])

"""The ways in which a copier changes a line without changing where it leads."""

from random import Random

from benchmarks.styles import Line
from games.engine.moves import HOME, STOCK, Move
from games.engine.position import Position, play
from games.engine.rules import objection


def other_columns(position: Position, line: Line, random: Random) -> Line:
    """Whenever the line fills an empty column, fills any one of them."""
    place = list(range(HOME + 1))
    moves: Line = []
    for source, target, count in line:
        empty = [at for at, column in enumerate(position.columns) if not column.up]
        if place[target] in empty:
            other = place.index(random.choice(empty))
            place[target], place[other] = place[other], place[target]
        moves.append(Move(place[source], place[target], count))
        position, _ = play(position, moves[-1])
    return moves


def swapped(position: Position, line: Line, random: Random, share: float) -> Line:
    """Swaps this share of the neighbours that commute. A move may be carried past several."""
    moves = list(line)
    for at in range(len(moves) - 1):
        first, second = moves[at : at + 2]
        if random.random() < share:
            other_way = _after(position, second, first)
            if other_way and other_way == _after(position, first, second):
                moves[at : at + 2] = second, first
        position, _ = play(position, moves[at])
    return moves


def _after(position: Position, *moves: Move) -> Position | None:
    for move in moves:
        if objection(position, move):
            return None
        position, _ = play(position, move)
    return position


def until_turn(line: Line, turns: int) -> Line:
    """The part of a line before the stock is turned once more than this."""
    places = [at for at, move in enumerate(line) if move.source == STOCK]
    return line[: places[turns]] if turns < len(places) else line

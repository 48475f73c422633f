"""The honest bot's next move and its reason, which are also the hint."""

from collections.abc import Sequence

from games.engine.board import Board
from games.engine.cards import RANK, Card, card_name
from games.engine.moves import NOTATION, STOCK, WASTE, Move
from games.engine.position import Position
from games.engine.rules import finishing_moves, is_safe
from games.solver.codes import CARD, CODE, HOST
from games.solver.deliberation import choose
from games.solver.findings import Advice
from games.solver.layout import Step, layout_of
from games.solver.lines import moves_for
from games.solver.sight import as_seen

__all__ = ["Advice", "advise"]


def advise(board: Board) -> Advice | None:
    """What to play on this board; None if nothing is left that gains anything."""
    position = as_seen(board)
    if ending := finishing_moves(position):
        return Advice(ending[0], "Nothing is in the way now: every card can go home.")
    steps = choose(layout_of(position))
    if not steps:
        return None
    move, *rest = moves_for(position, steps[0])
    reason = _why_shift(position, move, steps[0]) if rest else _why(position, move, steps)
    return Advice(NOTATION[move], reason)


def _why_shift(position: Position, move: Move, step: Step) -> str:
    """The reason for a move that only makes way for the step."""
    down, up = position.columns[move.source]
    run, goal = _run_name(up[-move.cards :]), _name(CARD[step.card])
    if not down and move.cards == len(up):
        if step.home:
            use = f"dig out {goal} for its foundation"
        else:
            use = f"take {goal} from the waste" if step.source == WASTE else "uncover a card"
        return f"Move {run} to empty a column, which you can then use to {use}."
    return f"Split the run: moving {run} frees {goal} for its foundation."


def _why(position: Position, move: Move, steps: Sequence[Step]) -> str:
    step = steps[0]
    if step.source == STOCK:
        if any(each.home for each in layout_of(position).steps()):
            return "Turn a card. Do not rush to the foundations: a card there cannot hold another."
        return "Nothing on the table helps just now, so turn a card."
    card = CARD[step.card]
    if step.home:
        return _why_home(position, move, card)

    into_empty = not position.columns[move.target].up
    if step.source != WASTE:
        run = _run_name(position.columns[move.source].up)
        if into_empty:
            return f"Move {run} to the empty column: uncovering a card is the best use for one."
        return f"Move {run} to uncover a face-down card."
    name = _name(card)
    how = f"Spend an empty column on {name}" if into_empty else f"Play {name} from the waste"
    return f"{how}{_waste_gain(position, card, steps[1:])}."


def _why_home(position: Position, move: Move, card: Card) -> str:
    name = _name(card)
    if is_safe(card, position.foundations):
        return f"Send {name} home: no card needs to lie on it any more."
    if move.source == WASTE:
        return f"Send {name} home, so that it is not buried in the waste."
    down, up = position.columns[move.source]
    if len(up) == 1:
        return f"Send {name} home to {'uncover a face-down card' if down else 'empty a column'}."
    return f"Send {name} home, which frees {_name(up[-2])} under it."


def _waste_gain(position: Position, card: Card, later: Sequence[Step]) -> str:
    """What playing the waste's top card to a column is good for, as the end of a sentence."""
    for _, up in position.columns:
        if up and HOST[CODE[up[0]]] == CODE[card] >> 1:
            return f", so that {_run_name(up)} can move onto it"
    if len(position.waste) > 1 and any(step.source == WASTE for step in later):
        return f", to reach {_name(position.waste[-2])} under it"
    if RANK[card] > 2 and position.stock:
        return ": in a column it can hold other cards, and it will not be buried"
    return ", to keep the waste short"


def _name(card: Card) -> str:
    return f"the {card_name(card)}"


def _run_name(run: tuple[Card, ...]) -> str:
    return _name(run[0]) if len(run) == 1 else f"the run from {_name(run[0])}"

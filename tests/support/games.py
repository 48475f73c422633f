"""Games for Hypothesis to play."""

from hypothesis import strategies as st

from games.engine.deals import deck_of
from games.engine.events import Command, Dealt
from games.engine.game import begin, decide, evolve
from games.engine.rules import legal_moves
from tests.winning import DEAL, LINE


def after(state, *actions, now_ms=0):
    for action in actions:
        for event in decide(state, Command(state.seq, action), now_ms):
            state = evolve(state, event)
    return state


@st.composite
def walks(draw, most=60):
    """A deal and legal actions on it. Half set out along the winning line, to reach endgames."""
    if draw(st.booleans()):
        deal, actions = DEAL, list(LINE[: draw(st.integers(0, len(LINE)))])
    else:
        deal, actions = str(draw(st.integers(1, 10**20))), []
    state = after(begin(Dealt(deck_of(deal))), *actions)
    for choice in draw(st.lists(st.integers(0, 999), max_size=most)):
        options = legal_moves(state.position) + ["undo"] * state.can_undo
        if state.status != "playing" or not options:
            break
        actions.append(options[choice % len(options)])
        state = after(state, actions[-1])
    return deal, actions


def states(deal, actions):
    state = begin(Dealt(deck_of(deal)))
    return [state] + [state := after(state, action) for action in actions]

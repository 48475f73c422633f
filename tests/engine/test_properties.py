from collections import Counter

from hypothesis import given

from games.engine.cards import CARDS, RANKS, SUITS
from games.engine.errors import Illegal
from games.engine.events import Command
from games.engine.game import decide
from games.engine.moves import MOVES
from games.engine.rules import finishing_moves, legal_moves, safe_moves
from tests.support.games import after, states, walks


@given(walks())
def test_the_104_cards_are_conserved(walk):
    for state in states(*walk):
        columns, stock, waste, foundations = state.position
        cards = Counter(stock + waste)
        for down, up in columns:
            cards.update(down + up)
            assert up or not down
        for suit, (high, low) in zip(SUITS, foundations, strict=True):
            cards.update(rank + suit for rank in RANKS[:high] + RANKS[:low])
            assert high >= low
        assert cards == Counter(CARDS * 2)
        assert state.home == state.position.home


@given(walks())
def test_a_move_is_accepted_exactly_when_it_is_legal(walk):
    state = [state for state in states(*walk) if state.status == "playing"][-1]
    accepted = []
    for move in sorted(MOVES):
        try:
            decide(state, Command(state.seq, move), 0)
        except Illegal:
            continue
        accepted.append(move)
    assert accepted == legal_moves(state.position)
    assert set(safe_moves(state.position)) <= set(accepted)


@given(walks())
def test_undo_restores_the_position(walk):
    state = states(*walk)[-1]
    for move in legal_moves(state.position):
        moved = after(state, move)
        if moved.status == "playing":
            undone = after(moved, "undo")
            assert (undone.position, undone.steps) == (state.position, state.steps)


@given(walks())
def test_undoing_everything_returns_to_the_deal(walk):
    first, *_, state = [s for s in states(*walk) * 2 if s.status == "playing"]
    while state.can_undo:
        state = after(state, "undo")
    assert state.position == first.position


@given(walks(most=6))
def test_finish_is_the_waste_or_else_the_leftmost_column_until_that_wins(walk):
    state = trial = states(*walk)[-1]
    played = []
    while homes := [move for move in legal_moves(trial.position) if move[-1] == "^"]:
        played.append("w^" if "w^" in homes else homes[0])
        trial = after(trial, played[-1])
    ready = not state.position.stock and not state.position.hidden
    wins = ready and played and trial.status == "won"
    assert finishing_moves(state.position) == (played if wins else None)

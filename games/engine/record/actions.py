"""The spellings of an action that a record may use."""

from games.engine.moves import MOVES

_SPELLINGS = {
    **{move: move for move in MOVES},
    **{f"{move}1": move for move in MOVES if len(move) == 2},
    **{word: word for word in ("undo", "finish", "resign", "timeout")},
    "resigns": "resign",
    "resigned": "resign",
    "time-out": "timeout",
}


def action_of(word: str) -> str | None:
    """The exact notation for a word, which may end a sentence; None if it is no action."""
    return _SPELLINGS.get(word.lower().removesuffix("."))

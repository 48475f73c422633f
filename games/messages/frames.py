"""Frames: one event of a game, with what can be seen of the position that results."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.board import Board, visible_board
from games.engine.game import State, Status
from games.engine.rules import finishing_moves, legal_moves, safe_moves


class Progress(TypedDict):
    home: int
    hidden: int | None
    stock: int | None


class Frame(TypedDict):
    """Every value that can be null is null in a veiled frame, and only there."""

    type: Literal["frame"]
    game: str
    seq: int
    action: str | None
    status: Status
    elapsed_ms: int
    away_ms: NotRequired[int]
    progress: Progress
    board: Board | None
    legal: list[str] | None
    safe: list[str] | None
    can_undo: bool | None
    can_finish: bool | None


class Frames(TypedDict):
    frames: list[Frame]


def frame(game_id: str, state: State, *, veiled: bool = False) -> Frame:
    """Starts from what everyone may know, and adds the cards for those who may see them."""
    message: Frame = {
        "type": "frame",
        "game": game_id,
        "seq": state.seq,
        "action": None,
        "status": state.status,
        "elapsed_ms": state.elapsed_ms,
        "progress": {"home": state.home, "hidden": None, "stock": None},
        "board": None,
        "legal": None,
        "safe": None,
        "can_undo": None,
        "can_finish": None,
    }
    if state.away_ms:
        message["away_ms"] = state.away_ms
    if veiled:
        return message

    position, playing = state.position, state.status == "playing"
    message["action"] = state.action
    message["progress"]["hidden"] = position.hidden
    message["progress"]["stock"] = len(position.stock)
    message["board"] = visible_board(position)
    message["legal"] = legal_moves(position) if playing else []
    message["safe"] = safe_moves(position) if playing else []
    message["can_undo"] = state.can_undo
    message["can_finish"] = playing and finishing_moves(position) is not None
    return message

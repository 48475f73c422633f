"""Errors as clients get them."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games import metrics
from games.engine.errors import Refusal


class Error(TypedDict):
    """`seq` is there when the error answers a command."""

    type: Literal["error"]
    error: str
    message: str
    seq: NotRequired[int | None]


def error(refusal: Refusal) -> Error:
    metrics.REFUSALS.labels(refusal.code).inc()
    return {"type": "error", "error": refusal.code, "message": str(refusal)}

"""Events as rows. This is the stored format: every later release must read what it writes."""

from typing import Any

from games.engine.cards import parse_deck
from games.engine.events import Dealt, Event
from games.engine.moves import MOVES

FORMAT = 1

Payload = dict[str, Any]

# Cached games share these strings, where each row would bring its own copy.
_SHARED = {action: action for action in (*MOVES, "undo", "resign", "timeout")}


def encode_deal(dealt: Dealt) -> tuple[str, Payload]:
    return "deal", {
        "v": FORMAT,
        "deck": " ".join(dealt.deck),
        "limit_ms": dealt.limit_ms,
        "undo_reveals": dealt.undo_reveals,
    }


def encode(event: Event) -> tuple[str, Payload]:
    kind, payload = event.action, dict[str, Any](v=FORMAT, ms=event.elapsed_ms)
    if event.action in MOVES:
        kind, payload["move"] = "move", event.action
    if event.command != event.action:
        payload["command"] = event.command
    return kind, payload


def decode_deal(payload: Payload) -> Dealt:
    _check_format(payload)
    return Dealt(parse_deck(payload["deck"]), payload["limit_ms"], payload["undo_reveals"])


def decode(seq: int, kind: str, payload: Payload) -> Event:
    _check_format(payload)
    action = _SHARED[payload["move"] if kind == "move" else kind]
    return Event(seq, action, payload["ms"], payload.get("command", action))


def _check_format(payload: Payload) -> None:
    if payload["v"] != FORMAT:
        raise ValueError(f"This event has format {payload['v']}. Upgrade Rankfile to read it.")

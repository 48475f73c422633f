"""A record in the one form that Rankfile writes."""

import re

from games.engine.record.model import FORMAT, GAME, HARD_SPACES, MAX_PLAYER_LENGTH, Record
from games.engine.record.times import write_time

_WIDTH = 80
_ESCAPED = re.compile(rf'[\\"{HARD_SPACES}]')
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def write_record(record: Record) -> str:
    # Whatever the name, the record must open again.
    player = _UNWRITABLE.sub(" ", record.player or "")[:MAX_PLAYER_LENGTH]
    tags = {
        "Game": GAME,
        "Format": str(FORMAT),
        "Player": _ESCAPED.sub(r"\\\g<0>", player),
        "Date": record.date and record.date.isoformat(),
        "Deal": record.deal,
        "Deck": " ".join(record.deck),
        "Result": record.result,
        "Limit": record.limit_ms and str(record.limit_ms),
    }
    lines = [f'[{name} "{value}"]' for name, value in tags.items() if value]
    lines += ["", ""]
    for event in record.events:
        move = f"{event.action} {write_time(event.elapsed_ms)}"
        if len(lines[-1]) + 1 + len(move) > _WIDTH:
            lines.append(move)
        else:
            lines[-1] = f"{lines[-1]} {move}".lstrip()
    return "\n".join(lines) + "\n"

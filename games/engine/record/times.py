"""Elapsed times: seconds in a record, milliseconds in a game."""

import re

from games.engine.errors import quoted
from games.engine.record.faults import fault

_MAX_YEARS, _YEAR_MS = 100, 31_557_600_000
_TIME = re.compile(
    r"""
    (?=[.,]?[0-9])
    (?: (?P<whole>[0-9]*)
      | (?P<clock>[0-9]+(?::[0-5][0-9]){1,2})
      | (?P<grouped>[1-9][0-9]{0,2}(?P<mark>[ ,.'’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)
        (?!(?P=mark)[0-9])
    )
    (?:[.,](?P<fraction>[0-9]*))?
    \s*(?:s|secs?|seconds?)?
    """,
    re.VERBOSE,
)


def read_time(braced: str, line: int) -> int:
    """A lone comma or point is always the decimal mark: `{1,204}` is 1.204 seconds."""
    text = braced[1:-1].strip().lower()
    if len(text) > 40 or not (found := _TIME.fullmatch(text)):
        raise fault(line, f"{quoted(braced)} is not a time. Give seconds, as in {{1.204}}.")
    seconds = 0
    for part in (found["whole"] or found["clock"] or found["grouped"] or "0").split(":"):
        seconds = 60 * seconds + int(re.sub("[^0-9]", "", part))
    tenths_of_ms = int((found["fraction"] or "").ljust(4, "0")[:4])
    elapsed_ms = 1000 * seconds + (tenths_of_ms + 5) // 10
    if elapsed_ms > _MAX_YEARS * _YEAR_MS:
        raise fault(line, f"{quoted(braced)} is over {_MAX_YEARS} years. Count from the deal.")
    return elapsed_ms


def write_time(elapsed_ms: int) -> str:
    return f"{{{elapsed_ms // 1000}.{elapsed_ms % 1000:03}}}"

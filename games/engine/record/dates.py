"""The `Date` tag, in any spelling that can mean only one day."""

import datetime
import re
from contextlib import suppress

from games.engine.errors import quoted
from games.engine.record.faults import fault

# Not `calendar.month_name`, which changes with the locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_TIME_OF_DAY = re.compile(r"[t ]\d\d?:\d\d[\d:.,]* ?(?:[ap]m)? ?(?:z|utc|gmt)?(?:[+-][\d:]+)?$")
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)$")
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d]+)")


def read_date(value: str, line: int) -> datetime.date:
    text = _TIME_OF_DAY.sub("", _WEEKDAY.sub("", value.lower())) if len(value) <= 60 else ""
    parts = [number or word for number, word in _PART.findall(_COMPACT.sub(r"\1 \2 \3", text))]
    days = sorted(_readings([part for part in parts if part != "of"]))
    if len(days) > 1:
        raise fault(line, f"The Date {quoted(value)} could be {days[0]} or {days[1]}. Write one.")
    if not days:
        raise fault(line, f"{quoted(value)} is not a date. Write it like 2026-12-25.")
    return days[0]


def _readings(parts: list[str]) -> set[datetime.date]:
    if len(parts) != 3:
        return set()
    a, b, c = parts
    days = set()
    for year, month, day in ((a, b, c), (c, b, a), (c, a, b)):
        named = [n for n, name in enumerate(_MONTHS, 1) if name.startswith(month) and month[2:]]
        if len(year) == 4 and len(day) <= 2:
            with suppress(ValueError, OverflowError):
                days.add(datetime.date(int(year), named[0] if named else int(month), int(day)))
    return days

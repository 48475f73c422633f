"""`rankfile show FILE` checks a record, and prints its final position and result."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.cards import DECK_SIZE, RANKS, SUITS
from games.engine.errors import Refusal
from games.engine.events import Dealt
from games.engine.game import fold
from games.engine.moves import COLUMNS
from games.engine.record import MAX_RECORD_BYTES, Record, read_record


class Command(BaseCommand):
    help = "Check a game record, and print its final position and result."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a record (.rfg), or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        name = file if file.isprintable() else ascii(file)
        try:
            record = read_record(_first_bytes(file))
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
        except Refusal as error:
            raise CommandError(f"{name}: {error}") from None
        # A name may have letters that the terminal's encoding lacks.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        report = "\n".join(_report(record))
        self.stdout.write(report.encode(encoding, "backslashreplace").decode(encoding))


def _first_bytes(file: str) -> bytes:
    """Enough to know that a file is too large, without reading it all."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_RECORD_BYTES + 1)


def _report(record: Record) -> Iterator[str]:
    state = fold(Dealt(record.deck), record.events)
    columns, stock, waste, foundations = state.position
    for label, value in (("Player", record.player), ("Date", record.date), ("Deal", record.deal)):
        if value:
            yield f"{label}: {value}"
    yield f"Events: {state.seq}"
    yield f"Time: {_clock(state.elapsed_ms)}"
    yield ""
    for letter, (down, up) in zip(COLUMNS, columns, strict=True):
        yield f"{letter}: {' '.join(('##',) * len(down) + up) or '--'}"
    yield f"Stock: {len(stock)}"
    yield f"Waste: {' '.join(waste) or '--'}"
    tops = [
        RANKS[height - 1] + suit if height else "--"
        for suit, heights in zip(SUITS, foundations, strict=True)
        for height in heights
    ]
    yield f"Foundations: {' '.join(tops)}"
    yield ""
    yield f"Result: {state.status}, with {state.home} of {DECK_SIZE} cards home"


def _clock(elapsed_ms: int) -> str:
    minutes, ms = divmod(elapsed_ms, 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{ms // 1000:02}.{ms % 1000:03}"

"""`rankfile solve` says whether deals can be won, and how."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine.cards import Deck
from games.engine.deals import deck_of
from games.engine.errors import Malformed
from games.engine.position import deal
from games.engine.record import decode_text
from games.engine.record.decks import read_deck
from games.management.numbers import number
from games.solver.tasks import solve

_MAX_MEGABYTES = 64


class Command(BaseCommand):
    help = "Print `won MOVES…`, `lost` or `unknown` for a deal, or for each deck in a file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--deal", metavar="N", help="a deal number")
        add("--decks", metavar="FILE", help="one deck a line, or - for standard input")
        add("--seconds", default="2", help="CPU time for each deck (default: 2)")

    def handle(self, *args: Any, **options: Any) -> None:
        seconds = number("--seconds", options["seconds"], float, 0.001, 86400)
        decks = _decks(options["deal"], options["decks"])
        # With `disable=None`, the bar shows only on a terminal.
        bar = tqdm(decks, unit="deck", leave=False, disable=None if len(decks) > 1 else True)
        try:
            for deck in bar:
                solution = solve(deal(deck), seconds)
                bar.clear()
                self.stdout.write(" ".join((solution.verdict, *solution.line)))
                self.stdout.flush()
                bar.refresh()
        except KeyboardInterrupt:
            raise CommandError("Stopped before the last deck.", returncode=130) from None


def _decks(deal_number: str | None, file: str | None) -> list[Deck]:
    if (deal_number is None) == (file is None):
        raise CommandError("Give either --deal N or --decks FILE.")
    try:
        return [deck_of(str(deal_number))] if file is None else _read_decks(str(file))
    except Malformed as error:
        raise CommandError(str(error)) from None


def _read_decks(file: str) -> list[Deck]:
    """Every line is checked before any is solved, so that a long run cannot fail half-way."""
    name, limit = file if file.isprintable() else ascii(file), _MAX_MEGABYTES << 20
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > limit:
        raise CommandError(f"{name} is over {_MAX_MEGABYTES} MB. Split it into smaller files.")
    lines = enumerate(decode_text(data).split("\n"), 1)
    decks = [read_deck(text, line) for line, text in lines if text.strip()]
    if not decks:
        raise CommandError(f"{name} holds no deck. Write each on a line: 104 cards, as in TH 7S.")
    return decks

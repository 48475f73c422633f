"""`rankfile arena` plays a program over many deals, beside the house bot, with no server."""

import os
import sys
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.arena import pool, report
from games.engine.deals import LAST_DEAL
from games.engine.record import Record, write_record
from games.management import programs
from games.management.numbers import number
from games.runner import CannotStart


class Command(BaseCommand):
    help = (
        "Play numbered deals with no server. The program reads each frame as a line of JSON, and "
        "answers each `playing` one with an action on a line. Without one, the house bot plays."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--deals", metavar="N", default="100", help="how many deals (default: 100)")
        add("--first", metavar="N", default="1", help="the first deal's number (default: 1)")
        add("--jobs", metavar="N", default=os.cpu_count() or 1, help="deals at once (one a core)")
        add("--alone", action="store_true", help="leave the house bot out, which is quicker")
        add("--ranked", action="store_true", help="as in a race, allow no undo of a card shown")
        add("--save-lost", metavar="FOLDER", type=Path, help="write each lost game as a record")
        programs.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        count = number("--deals", options["deals"], int, 1, 10_000_000)
        first = number("--first", options["first"], int, 1, LAST_DEAL - count + 1)
        jobs = number("--jobs", options["jobs"], int, 1, 1024)
        command, folder = options["command"], options["save_lost"]
        house_bot = not (command and options["alone"])
        contest = pool.Contest(command, house_bot, programs.seconds(options), options["ranked"])
        tallies = defaultdict[str, report.Tally](report.Tally)
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            with (
                closing(pool.play(contest, map(str, range(first, first + count)), jobs)) as played,
                # With `disable=None`, the bar shows only on a terminal.
                tqdm(played, total=count, unit="deal", leave=False, disable=None) as bar,
            ):
                for outcomes in bar:
                    for player, outcome in outcomes.items():
                        tallies[player].add(outcome)
                    own = outcomes[pool.PROGRAM if command else pool.HOUSE_BOT]
                    if own.fault:
                        with tqdm.external_write_mode(sys.stdout):
                            self.stdout.write(f"Lost deal {own.record.deal}: {own.fault}")
                            self.stdout.flush()
                    if folder and own.record.result != "won":
                        _save(own.record, folder)
        except CannotStart as error:
            raise CommandError(f"{error} Name a program after --.") from None
        except (EOFError, ConnectionError):
            raise CommandError("One of the arena's own processes was killed.") from None
        except OSError as error:
            raise CommandError(f"Cannot go on: {error}.") from None
        except KeyboardInterrupt:
            raise CommandError("Stopped before the last deal.", returncode=130) from None
        self.stdout.write("\n".join(report.lines(tallies)))


def _save(record: Record, folder: Path) -> None:
    (folder / f"{record.deal}.rfg").write_text(write_record(record), encoding="utf-8")

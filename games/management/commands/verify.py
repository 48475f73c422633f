"""`rankfile verify`."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.store.audit import audit
from games.store.schema import require_current


class Command(BaseCommand):
    help = "Fold every stored game and compare it with what is derived from it."

    def handle(self, *args: Any, **options: Any) -> None:
        require_current()
        games = faulty = 0
        for finding in audit(repair=False):
            games += 1
            if finding.broken or finding.columns:
                faulty += 1
                fault = finding.broken or f"wrong {', '.join(finding.columns)}"
                self.stdout.write(f"Game {finding.game_id}: {fault}")
        if faulty:
            raise CommandError(
                f"{faulty} of {games} games differ. `rankfile rebuild` repairs wrong columns; "
                "broken events need a backup."
            )
        self.stdout.write(f"Verified {games} games.")

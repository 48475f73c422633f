"""`rankfile verify`."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.db.schema import database_name, require_current
from games.store.games.audit import audit
from games.store.races.audit import audit_races


class Command(BaseCommand):
    help = "Fold every stored game and race, and compare them with what is derived from them."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        require_current()
        self.stderr.write(f"Using {database_name()}.", style_func=str)
        games = faulty = 0
        for finding in audit(repair=False):
            games += 1
            if finding.broken or finding.columns:
                faulty += 1
                fault = finding.broken or f"wrong {', '.join(finding.columns)}"
                self.stdout.write(f"Game {finding.game_id}: {fault}")
        differences = list(audit_races(repair=False))
        for subject, parts in differences:
            self.stdout.write(f"{subject}: wrong {', '.join(parts)}")
        if faulty or differences:
            raise CommandError(
                f"{faulty} of {games} games differ, and {len(differences)} races or seasons. "
                "`rankfile rebuild` repairs what is wrong; broken events need a backup."
            )
        self.stdout.write(f"Verified {games} games.")

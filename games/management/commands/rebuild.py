"""`rankfile rebuild`."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.db.schema import database_name, require_current
from games.store.games.audit import audit
from games.store.races.audit import audit_races


class Command(BaseCommand):
    help = "Recompute what is derived from the events of games and races."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        require_current()
        self.stderr.write(f"Using {database_name()}.", style_func=str)
        games = repaired = broken = 0
        for finding in audit(repair=True):
            games += 1
            repaired += bool(finding.columns)
            if finding.broken:
                broken += 1
                self.stdout.write(f"Game {finding.game_id} was left alone: {finding.broken}")
        self.stdout.write(f"Rebuilt {games - broken} games, of which {repaired} changed.")
        for subject, parts in audit_races(repair=True):
            self.stdout.write(f"{subject}: rebuilt its {', '.join(parts)}")
        if broken:
            raise CommandError(f"{broken} games have broken events. Restore them from a backup.")

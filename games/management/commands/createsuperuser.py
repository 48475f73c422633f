"""Django's command for making an organiser, held to the site's rules for names."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.db.schema import migrate_once
from games.engine.errors import Refusal
from games.models import Player
from games.services.players import players


class Command(createsuperuser.Command):
    help = "Create an organiser: an account that can use /admin/."
    requires_migrations_checks = False
    _name = ""

    def handle(self, *args: Any, **options: Any) -> None:
        # It may well be run before the first `serve`.
        migrate_once()
        super().handle(*args, **options)
        organiser = Player.objects.get_by_natural_key(self._name)
        players.claim_name(organiser, organiser.name)

    def _validate_username(self, username: str, *_: Any) -> str | None:
        try:
            self._name = players.available(username or "")
        except Refusal as refusal:
            return str(refusal)
        return None

"""Django's command for a new password, held to the site's rules for names and sockets."""

import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from games.models import Player
from games.models.names import name_key
from games.services.players import accounts


class Command(changepassword.Command):
    help = "Set an account's password, log it out everywhere and end its API tokens."

    def handle(self, *args: Any, **options: Any) -> str | None:
        key = name_key(options["username"] or getpass.getuser())
        done = super().handle(*args, **options | {"username": key})
        accounts.end_old_credentials(Player.objects.get(username=key))
        return done

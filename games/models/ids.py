"""Ids that cannot be guessed."""

import secrets
import string

_ALPHABET = string.ascii_letters + string.digits


def new_id() -> str:
    """Twelve letters and digits: 71 bits."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(12))

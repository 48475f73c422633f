"""Stores each session under a digest of its key, and in a form that needs no secret key."""

import hashlib
import json
import zlib
from typing import Any

from django.core.signing import b64_decode
from django.db import migrations


def _unsigned(text: str) -> dict[str, Any]:
    """The signature is not checked: a backup may be restored where its key is unknown."""
    payload = text.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return dict(json.loads(zlib.decompress(data) if payload.startswith(".") else data))
    except (ValueError, TypeError, zlib.error):
        return {}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def convert(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    guests = apps.get_model("games", "Player").objects.using(alias).filter(username=None)
    passwords = dict(guests.values_list("id", "password"))
    rows = list(sessions.all())
    for row in rows:
        data = _unsigned(row.session_data)
        if (password := passwords.get(data.get("_auth_user_id"))) is not None:
            data["_auth_user_hash"] = _digest(password)
        row.session_key, row.session_data = _digest(row.session_key)[:40], json.dumps(data)
    sessions.all().delete()
    sessions.bulk_create(rows, batch_size=300)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_outages"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(convert)]

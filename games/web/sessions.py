"""Django's sessions, stored under a digest of their key, and readable without the secret key.

A guest is nothing but a session. So a backup must be enough to restore one, and yet not let its
reader act as one.
"""

import hashlib
import json
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from games.db.prepared import prepared


def stored_key(key: str) -> str:
    """The key is 165 random bits, so it needs no salt. The column holds 40 characters."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:40]


class SessionStore(db.SessionStore):
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(json.loads(session_data))

    def load(self) -> dict[str, Any]:
        """A session lasts until it is pruned, so that a clock that is ahead logs nobody out."""
        if found := _data(stored_key(self.session_key or "")):
            return self.decode(found[0])
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return bool(_data(stored_key(session_key)))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = stored_key(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(stored_key(key))


@prepared
def _data(digest: str) -> QuerySet[Session, str]:
    return Session.objects.filter(session_key=digest).values_list("session_data", flat=True)

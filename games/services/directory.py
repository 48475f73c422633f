"""Finding players by what someone typed."""

from django.db.models import F

from games.models import Player
from games.models.names import LONGEST, name_key
from games.services.lookup import is_id

MOST = 12


def matching(text: str) -> list[Player]:
    """The player with this id, or else those with this name, or else those whose name holds it."""
    if is_id(text) and (found := list(Player.objects.filter(id=text))):
        return found
    key = name_key(text[: 2 * LONGEST])
    accounts_first = Player.objects.order_by(F("username").asc(nulls_last=True), "-created_at")
    exact = list(accounts_first.filter(name_key=key)[:MOST])
    return exact or list(accounts_first.filter(name_key__contains=key)[:MOST])

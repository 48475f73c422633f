"""Locking several games, always in one order, so that no two transactions wait for each other."""

from django.db import connection
from django.db.models import QuerySet

from games.models import Game


def in_order(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.select_for_update(of=["self"], no_key=True).order_by("id")


def lock_running(games: QuerySet[Game]) -> None:
    """Before updating more than one of them. SQLite has only one writer anyway."""
    if connection.vendor == "postgresql":
        list(in_order(games.filter(status=Game.Status.PLAYING)).values_list("id"))

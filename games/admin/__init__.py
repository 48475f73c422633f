"""The organiser's tools, in Django's admin: parse, call a service, answer."""

from games.admin import games, leagues, players, verdicts
from games.admin.base import site

__all__ = ["games", "leagues", "players", "site", "verdicts"]

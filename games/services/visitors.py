"""Whoever is asking: an address, and perhaps a player."""

from dataclasses import dataclass

from django.conf import settings

from games.engine.errors import Forbidden, Unauthenticated
from games.models import Player
from games.runtime import limits

# What to tell a visitor who is nobody, when they ask for something that takes a player.
NO_TOKEN = (
    "This needs a player. Log in, or send the token from POST /api/v1/players "
    "as 'Authorization: Bearer TOKEN'."
)
LOGGED_OUT = "You are logged out. Log in to carry on."
BANNED = "This player has been banned. Ask the organiser about it."


@dataclass(frozen=True, slots=True)
class Visitor:
    player: Player | None = None
    address: str = ""
    why_nobody: str = NO_TOKEN

    @property
    def id(self) -> str | None:
        return self.player.id if self.player else None

    def known(self) -> Player:
        if self.player is None:
            raise Unauthenticated(self.why_nobody)
        return self.player

    def admitted(self) -> Player:
        """The player, if this server lets them play."""
        player = self.known()
        if player.is_guest:
            require_open_door()
        return player

    def spend(self, limit: limits.Limit, cost: int = 1) -> None:
        if self.player:
            limits.spend(limit, self.player.id, cost=cost)
        self.spend_shared(limit, cost)

    def spend_shared(self, limit: limits.Limit, cost: int = 1) -> None:
        limits.spend(limit, f"@{self.address}", limits.PLAYERS_PER_ADDRESS, cost)


def require_open_door() -> None:
    if settings.RANKFILE_INVITATION_ONLY:
        raise Forbidden("This server is for members. Log in, or ask its organiser to invite you.")

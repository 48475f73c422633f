"""The tables."""

from games.models.games import Game, GameEvent, Review
from games.models.players import Invitation, Player, Token
from games.models.races import Entry, Peek, Race, Void

__all__ = [
    "Entry",
    "Game",
    "GameEvent",
    "Invitation",
    "Peek",
    "Player",
    "Race",
    "Review",
    "Token",
    "Void",
]

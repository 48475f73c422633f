"""A player's figures as their profile shows them."""

from games.messages import games as shapes
from games.messages.tables import Profile
from games.models import Player
from games.services.leagues import seasons
from games.services.players import statistics


def of(player: Player) -> Profile:
    figures = statistics.of(player)
    return {
        **shapes.player(player),
        "races": figures.ended,
        "wins": figures.won,
        "win_rate": figures.win_rate,
        "best_ms": figures.best_ms,
        "streak": figures.streak,
        "longest_streak": figures.longest_streak,
        "medals": seasons.medals(player),
    }

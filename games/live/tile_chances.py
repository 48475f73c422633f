"""Adding the win chance to the games on tiles, for those who may have it."""

import asyncio
from collections.abc import Sequence

from games.live.chance_feed import chance_of
from games.messages.games import Game, TiledGame
from games.services import veil

# A list of games as it is shown, and those who get it.
View = tuple[Sequence[Game], list[veil.Viewer]]

# The boards wait this long for a busy worker, and then go out without their chances.
_PATIENCE = 0.5


async def with_chances(views: Sequence[View]) -> list[View]:
    """Someone whose own ranked game is among them gets a view of their own, without its chance."""
    asked = {
        game["id"]: chance_of(game["id"], game["frame"]["seq"], board)
        for games, _ in views
        for game in games
        if (board := game["frame"]["board"])
    }
    if asked:
        await asyncio.wait(asked.values(), timeout=_PATIENCE)

    def rated(game: Game) -> Game:
        known = game["frame"]["board"] and asked[game["id"]].done()
        return TiledGame(**game, percent=asked[game["id"]].result()) if known else game

    split: list[View] = []
    for games, audience in views:
        racers = {_racer(game) for game in games if game["frame"]["board"]} - {None}
        if others := [viewer for viewer in audience if viewer not in racers]:
            split.append((list(map(rated, games)), others))
        for racer in racers.intersection(audience):
            split.append(([it if _racer(it) == racer else rated(it) for it in games], [racer]))
    return split


def _racer(game: Game) -> veil.Viewer:
    running = game["ranked"] and game["frame"]["status"] == "playing"
    return game["player"]["id"] if running else None

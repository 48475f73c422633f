"""The win chance of the games on tiles, worked out once a position for all who see it."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor

from cachetools import LRUCache

from games.engine.board import Board
from games.engine.errors import RateLimited
from games.messages.games import Game, TiledGame
from games.services import veil
from games.services.play import lobby
from games.services.study import chances

# A list of games as it is shown, and those who get it.
View = tuple[Sequence[Game], list[veil.Viewer]]

# The boards wait this long for a busy worker, and then go out without their chances.
_PATIENCE = 0.5


class TileChances:
    def __init__(self, on_late: Callable[[], None]) -> None:
        self._known = LRUCache[tuple[str, int], int](4 * lobby.SIZE)
        self._work: asyncio.Task[None] | None = None
        self._on_late = on_late

    async def add(self, views: Sequence[View]) -> list[View]:
        """The same views, with a `percent` in each game whose chance their viewers may have."""
        boards = {
            key: board
            for games, _ in views
            for game in games
            if (board := game["frame"]["board"]) and (key := _key(game)) not in self._known
        }
        if boards and (self._work is None or self._work.done()):
            self._work = asyncio.create_task(self._work_out(boards))
        if boards and self._work:
            _, late = await asyncio.wait([self._work], timeout=_PATIENCE)
            for work in late:
                work.add_done_callback(lambda _: self._on_late())
        return [part for view in views for part in self._split(*view)]

    async def _work_out(self, boards: dict[tuple[str, int], Board]) -> None:
        with contextlib.suppress(RateLimited, BrokenExecutor):
            percents = await chances.of_boards(list(boards.values()))
            self._known.update(zip(boards, percents, strict=True))

    def _split(self, games: Sequence[Game], audience: list[veil.Viewer]) -> Iterator[View]:
        """Someone whose own ranked game is among them gets a view of their own, without its."""
        racers = {_racer(game) for game in games if game["frame"]["board"]} - {None}
        if others := [viewer for viewer in audience if viewer not in racers]:
            yield [self._rated(game) for game in games], others
        for racer in racers.intersection(audience):
            yield [game if _racer(game) == racer else self._rated(game) for game in games], [racer]

    def _rated(self, game: Game) -> Game:
        percent = self._known.get(_key(game)) if game["frame"]["board"] else None
        return game if percent is None else TiledGame(**game, percent=percent)


def _key(game: Game) -> tuple[str, int]:
    return game["id"], game["frame"]["seq"]


def _racer(game: Game) -> veil.Viewer:
    running = game["ranked"] and game["frame"]["status"] == "playing"
    return game["player"]["id"] if running else None

"""What a race's broadcast asks of a search worker."""

from collections.abc import Mapping, Sequence

from games.broadcast.odds import Progress, odds
from games.engine.board import Board
from games.solver import tasks


def judged(
    games: Sequence[Progress], moved: Mapping[int, Board], now_ms: int, limit_ms: int
) -> tuple[list[Progress], list[float]]:
    """The games, with a new win chance for those at the places in `moved`, and then their odds."""
    percents = dict(zip(moved, tasks.percents(list(moved.values())), strict=True))
    rated = [it._replace(percent=percents.get(at, it.percent)) for at, it in enumerate(games)]
    return rated, odds(rated, now_ms, limit_ms)

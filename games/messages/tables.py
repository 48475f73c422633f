"""Tables of points, and a player's figures."""

from typing import Literal

from typing_extensions import TypedDict

from games.messages.games import Player


class TableRow(TypedDict):
    """`left` marks someone who is no longer in a league."""

    place: int
    player: Player
    points: int
    races: int
    wins: int
    left: bool


class Terms(TypedDict):
    """`best` is how many of each player's races count, or null for all of them.

    Only a league has a `joining`. A table has `ended` once its last day is over.
    """

    id: str
    name: str
    best: int | None
    joining: Literal["open", "closed"] | None
    ended: bool


class Table(Terms):
    rows: list[TableRow]
    you: TableRow | None
    next: str | None


class Medal(TypedDict):
    season: str
    place: int


class Profile(Player):
    """`medals` holds the finished seasons in whose top three the player stands."""

    races: int
    wins: int
    win_rate: float | None
    best_ms: int | None
    streak: int
    longest_streak: int
    medals: list[Medal]

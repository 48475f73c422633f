"""Tables of points, and a player's figures."""

from typing_extensions import TypedDict

from games.messages.games import Player


class TableRow(TypedDict):
    place: int
    player: Player
    points: int
    races: int
    wins: int


class Table(TypedDict):
    """`best` is how many of each player's races count, or null for all of them."""

    id: str
    name: str
    best: int | None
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

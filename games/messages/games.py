"""Players, games, and what the solver says about a game."""

from datetime import UTC, datetime
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games import models
from games.messages.frames import Frame


class Player(TypedDict):
    id: str
    name: str
    bot: bool


class Following(TypedDict):
    following: list[Player]


class NewPlayer(TypedDict):
    id: str
    name: str
    token: str


class Source(TypedDict):
    game: str
    seq: int


class Best(TypedDict):
    home: int
    time_ms: int


class Heading(TypedDict):
    id: str
    player: Player
    race: str | None
    ranked: bool
    set_aside: str | None
    best: Best | None
    deal: str | None
    started_at: str
    paused_ms: int
    limit_ms: int | None
    imported: bool
    source: Source | None


class Game(Heading):
    """`best` is a ranked game's `home` and `time_ms` in the standings, and otherwise null."""

    frame: Frame


class TiledGame(Game):
    """For the site's pages: a game with its win chance."""

    percent: int


class ExportedGame(Heading):
    """An ended game. `elapsed_ms` has the game's clock at each of its `actions`."""

    status: str
    deck: str
    actions: list[str]
    elapsed_ms: list[int]


class Games(TypedDict):
    games: list[Game]
    next: str | None


class Lobby(TypedDict):
    type: Literal["lobby"]
    games: list[Game]


class Hint(TypedDict):
    """`move` is null when no useful move is left."""

    move: str | None
    reason: str


class Review(TypedDict):
    winnable_until: int | None
    winning_line: list[str] | None
    lost_from: int | None


class Chance(TypedDict):
    """`luck` is there only if asked for: how much of the change came from the card turned up."""

    seq: int
    percent: int
    luck: NotRequired[int]


class Chances(TypedDict):
    chances: list[Chance]


class Mistake(TypedDict):
    """`point` is the one of the five points of good play that `reason` is about.

    `goal` says in words what the last of the `better` moves does.
    """

    seq: int
    played: str
    better: list[str]
    cost: int
    point: int
    reason: str
    goal: str


class Analysis(TypedDict):
    """`sound` lists the `seq` of each move that was a good choice on what could be seen."""

    mistakes: list[Mistake]
    sound: list[int]
    version: int


class Working(TypedDict):
    """`progress` is from 0 to 99, and `ahead` counts the games before this one in the queue."""

    progress: int
    ahead: int


def player(row: models.Player) -> Player:
    return {"id": row.id, "name": row.name, "bot": row.bot}


def instant(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")

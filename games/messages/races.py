"""Standings, and the tracks that ghosts run on."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.messages.games import Player


class Standing(TypedDict):
    """`away` is there while a running game has had no move for two minutes."""

    place: int | None
    player: Player
    game: str | None
    status: str | None
    home: int
    time_ms: int
    away: NotRequired[bool]


class Heading(TypedDict):
    """A race's standings without their rows. `people` is `players` less the bots."""

    type: Literal["standings"]
    race: str
    kind: str
    state: str
    title: str | None
    host: Player | None
    league: str | None
    listed: bool
    limit_ms: int
    starts_at: str | None
    entries_end_at: str | None
    own_clocks: bool
    ends_at: str | None
    paused_ms: int
    players: int
    people: int


class Races(TypedDict):
    races: list[Heading]
    next: str | None


class Standings(Heading):
    rows: list[Standing]


class StandingsPage(Standings):
    next: str | None
    you: Standing | None


class Track(TypedDict):
    """`points` holds [elapsed_ms, cards home] for each change; `elapsed_ms` is the last event's."""

    player: Player
    game: str
    status: str
    started_at: str
    elapsed_ms: int
    points: list[list[int]]


class Tracks(TypedDict):
    tracks: list[Track]


# A rival at one point on their own clock: game, name, whether a bot, cards home, when they got
# there, and their status where it shows. A list, because every table gets several each second.
Ghost = tuple[str, str, bool, int, int, str | None]


class Own(TypedDict):
    """For the site's pages: the viewer's row, and what goes beside the game that they follow."""

    type: Literal["own"]
    you: Standing | None
    paused_ms: NotRequired[int]
    set_aside: NotRequired[bool]
    ghosts: list[Ghost]
    rows: list[Standing]

"""Odds, remarks, cheers and reports."""

from typing import Literal

from typing_extensions import TypedDict

from games.messages.games import Player


class Share(TypedDict):
    game: str
    percent: int


class Odds(TypedDict):
    """Each person's chance of first place, the favourite first."""

    odds: list[Share]


class Course(TypedDict):
    game: str
    percents: list[int]


class OddsHistory(TypedDict):
    """Each game has a percent for each reading of the clock in `elapsed_ms`."""

    elapsed_ms: list[int]
    odds: list[Course]


class Remark(TypedDict):
    """For the site's pages. `figure` is a buried card's depth, or a new favourite's odds."""

    code: str
    game: str
    seq: int
    elapsed_ms: int
    card: str | None
    figure: int | None


class RaceRemark(Remark):
    player: Player


class Favourite(Share):
    player: Player


class Cheers(TypedDict):
    """How many of each kind a game has had."""

    cheers: dict[str, int]


class Split(TypedDict):
    """The clock on first having `stock` cards left. The median and the best are of wins."""

    stock: int
    median_ms: int | None
    best_ms: int | None
    you_ms: int | None


class Outcomes(TypedDict):
    people: int
    cleared: int


class TurningPoint(TypedDict):
    turn: int
    card: str
    played: Outcomes
    buried: Outcomes


class Spread(TypedDict):
    """The win chance of those who got this far, by quartile, and your own."""

    stock: int
    low: int
    median: int
    high: int
    you: int | None


class OwnGame(TypedDict):
    """`seq` is the event that turned the turning point's card, and `choice` what became of it."""

    game: str
    seq: int | None
    choice: Literal["played", "buried"] | None


class Report(TypedDict):
    people: int
    cleared: int
    median_ms: int | None
    splits: list[Split]
    turning_point: TurningPoint | None
    chances: list[Spread]
    you: OwnGame | None

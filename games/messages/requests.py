"""What clients send, read strictly."""

from datetime import date
from typing import Annotated, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from games.engine import events
from games.engine.errors import Malformed, Refusal, TooLarge, quoted
from games.messages.errors import Error, error

MAX_MESSAGE_BYTES = 4096

# The largest integer that JavaScript holds exactly.
MAX_INTEGER = 2**53 - 1

Seq = Annotated[int, Field(ge=0, le=MAX_INTEGER)]
Limit = Annotated[int, Field(ge=60_000, le=86_400_000)]
Best = Annotated[int, Field(ge=1, le=1000)]


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Command(Request):
    seq: Seq
    action: str = Field(examples=["s", "cd2", "undo"])


class NewPlayer(Request):
    name: str = Field(examples=["Ada"])
    bot: bool = False


class NewGame(Request):
    """At most one of `deal`, `deck` and `grade`; with none, the deal is random.

    `against` is an ended game of that `deal`, whose ghost the site's table then shows.
    """

    deal: str | None = Field(None, examples=["1"])
    deck: str | None = None
    grade: Literal["easy", "medium", "hard"] | None = None
    listed: bool = True
    against: str | None = None


class NewRace(Request):
    title: str | None = Field(default=None, examples=["Friday club night"])
    starts_at: AwareDatetime | None = None
    grade: Literal["easy", "medium", "hard"] | None = None
    limit_ms: Limit | None = None
    listed: bool = False
    host_plays: bool = True
    league: str | None = None
    open_ms: int | None = Field(default=None, ge=600_000, le=14 * 86_400_000)
    weekly: bool = False
    zone: str | None = Field(default=None, examples=["Europe/London"])


class RaceChange(Request):
    """What is left out stays as it is."""

    title: str | None = Field(default=None, examples=["Friday club night"])
    starts_at: AwareDatetime | None = None
    limit_ms: Limit | None = None
    listed: bool = False
    weekly: Literal[False] = False
    zone: str | None = None


class Someone(Request):
    player: str


class Ending(Request):
    seconds: int = Field(60, ge=0, le=600)


class NewLeague(Request):
    name: str = Field(examples=["The office"])
    dailies: bool = False
    best: Best | None = None
    first_day: date | None = None
    last_day: date | None = None


class LeagueChange(Request):
    """What is left out stays as it is."""

    name: str = Field(default="", examples=["The office"])
    best: Best | None = None
    last_day: date | None = None
    joining: Literal["open", "closed"] = "open"


class Fork(Request):
    """`moves` are played after event `seq`, before the game is handed over."""

    seq: Seq
    moves: list[str] = Field([], max_length=600, examples=[[]])


class Cheer(Request):
    cheer: Literal["applause", "fire", "wow", "heart"]


class Ping(Request):
    type: Literal["ping"]


class Boards(Request):
    watch: list[str] = Field(max_length=8)


class _HasSeq(BaseModel):
    seq: int = Field(strict=True, ge=-MAX_INTEGER, le=MAX_INTEGER)


R = TypeVar("R", bound=Request)


def parse(shape: type[R], text: str | bytes) -> R:
    if len(text) > MAX_MESSAGE_BYTES:
        raise TooLarge(f"Keep a message within {MAX_MESSAGE_BYTES} bytes.")
    try:
        return shape.model_validate_json(text)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        fields = ", ".join(f'"{name}"' for name in shape.model_fields) or "no fields"
        what = f"{quoted(str(fault['loc'][0]))}: {fault['msg']}" if fault["loc"] else fault["msg"]
        raise Malformed(f"{what}. Send a JSON object with {fields}.") from None


def parse_command(text: str | bytes) -> events.Command:
    command = parse(Command, text)
    events.check_action(command.action)
    return events.Command(command.seq, command.action)


def is_ping(data: bytes) -> bool:
    try:
        return b"ping" in data and bool(Ping.model_validate_json(data))
    except ValidationError:
        return False


def command_error(refusal: Refusal, text: str | bytes) -> Error:
    """The answer to a refused command, which echoes its `seq` if it had one."""
    message = error(refusal)
    try:
        message["seq"] = _HasSeq.model_validate_json(text[:MAX_MESSAGE_BYTES]).seq
    except ValidationError:
        message["seq"] = None
    return message

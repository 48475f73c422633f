"""An example client, which plays the honest bot's moves through the public API and nothing else.

HTTP makes a player and starts a game. The game is then played over its socket.
"""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from games.solver.bot import advise

Message = dict[str, Any]
T = TypeVar("T")

_REPLY_SECONDS = 15


class ClientError(Exception):
    """The bot cannot go on. The text says why."""


class _Setback(ClientError):
    """A failure that may pass. `wait` is how long the server asked to be left alone."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


@dataclass(frozen=True)
class Session:
    url: str
    token: str | None = None
    # Seconds to keep trying while nothing gets through.
    patience: float = 90


async def sign_up(session: Session, name: str) -> Session:
    player = await _request(session, "/players", {"name": name, "bot": True}, "token")
    return replace(session, token=player["token"])


async def own_player(session: Session) -> Message:
    """The player whose token the session has."""
    return await _request(replace(session, patience=0), "/players/me", None, "bot")


async def start_practice(
    session: Session, deal: str | None = None, *, listed: bool = True
) -> Message:
    body: Message = {"deal": deal} if deal else {}
    return await _request(session, "/games", body if listed else body | {"listed": False}, "frame")


async def start_daily(session: Session) -> Message:
    return await _request(session, "/races/today/games", {}, "frame")


def choose(frame: Message) -> str:
    """The action that answers a frame. Replace this to play your own way."""
    if frame["can_finish"]:
        return "finish"
    advice = advise(frame["board"])
    return advice.move if advice else "resign"


async def play(
    session: Session,
    game: Message,
    pace: float,
    answer: Callable[[Message], Awaitable[str]] | None = None,
) -> Message:
    """Play to the end, at about `pace` seconds a move, and return the last frame.

    `answer` takes the place of `choose`, and is asked once about each frame.

    Every setback has one cure: connect again, and answer the frame that the socket opens with.
    A command names the frame that it answers, so it can never be played twice.
    """
    address = f"ws{session.url.removeprefix('http')}/ws/v1/games/{game['id']}"
    frame: Message = game["frame"]
    answered, action = -1, ""

    async def play_on() -> None:
        nonlocal frame, answered, action
        try:
            async with connect(address, additional_headers=_credentials(session)) as socket:
                frame = await _next_frame(socket, after=-1)
                while frame["status"] == "playing":
                    await asyncio.sleep(pace * random.uniform(0.5, 1.5))
                    if answered != frame["seq"]:
                        action = await answer(frame) if answer else choose(frame)
                        answered = frame["seq"]
                    await socket.send(json.dumps({"seq": frame["seq"], "action": action}))
                    frame = await _next_frame(socket, after=frame["seq"])
                    while action == "finish" and frame["status"] == "playing":
                        frame = await _next_frame(socket, after=frame["seq"])
        except InvalidStatus as error:
            reply = error.response
            raise _refusal(
                reply.status_code, reply.body, reply.headers.get("Retry-After")
            ) from None
        except (OSError, EOFError, WebSocketException) as error:
            raise _Setback(f"Lost the connection to {session.url}: {_cause(error)}.") from None

    await _persist(play_on, session.patience, progress=lambda: frame["seq"])
    return frame


async def _next_frame(socket: ClientConnection, after: int) -> Message:
    async with asyncio.timeout(_REPLY_SECONDS):
        while True:
            message = _parse(await socket.recv())
            if message.get("type") == "frame" and message["seq"] > after:
                return message
            if message.get("type") == "error":
                # After `stale` or `conflict`, the latest frame says what became of the game.
                if message["error"] in ("unavailable", "stale", "conflict"):
                    raise _Setback(message["message"])
                if message["error"] == "rate_limited":
                    raise _Setback(message["message"], wait=1)
                raise ClientError(message["message"])


async def _request(session: Session, path: str, body: Message | None, field: str) -> Message:
    """The reply, known to be Rankfile's by having this field. With no body, this is a GET."""
    request = Request(
        f"{session.url}/api/v1{path}",
        None if body is None else json.dumps(body).encode(),
        {"Content-Type": "application/json", **_credentials(session)},
    )

    def send() -> Message:
        try:
            with _OPENER.open(request, timeout=_REPLY_SECONDS) as reply:
                return _parse(reply.read())
        except HTTPError as error:
            with error:
                raise _refusal(error.code, error.read(), error.headers["Retry-After"]) from None
        except (OSError, HTTPException) as error:
            # A server that has never answered is more likely mistyped than restarting.
            kind = _Setback if session.token else ClientError
            raise kind(f"Cannot reach {session.url}: {_cause(error)}. Check the address.") from None

    reply = await _persist(lambda: asyncio.to_thread(send), session.patience)
    if field not in reply:
        raise ClientError(f"{session.url} does not answer as Rankfile does. Check the address.")
    return reply


async def _persist(
    attempt: Callable[[], Awaitable[T]], patience: float, progress: Callable[[], int] = int
) -> T:
    """Try again after each setback, ever more slowly, until patience passes with no progress."""
    reached, since, pause = None, 0.0, 0.0
    while True:
        try:
            return await attempt()
        except _Setback as setback:
            if progress() != reached:
                reached, since, pause = progress(), time.monotonic(), 0.1
            # Chance keeps many bots from all coming back at once.
            wait = setback.wait + pause * random.uniform(1, 2)
            if time.monotonic() + wait > since + patience:
                raise
            await asyncio.sleep(wait)
            pause = min(2 * pause, 2)


def _refusal(status: int, body: bytes | bytearray, retry_after: str | None) -> ClientError:
    text = _parse(body).get("message") or f"The server answered HTTP {status}. Check the address."
    if status in (429, 502, 503, 504):
        return _Setback(text, int(retry_after) if retry_after and retry_after.isdecimal() else 0)
    return ClientError(text)


def _credentials(session: Session) -> dict[str, str]:
    return {"Authorization": f"Bearer {session.token}"} if session.token else {}


def _parse(text: str | bytes | bytearray) -> Message:
    """The JSON object, or an empty one for anything else, such as a proxy's error page."""
    try:
        message = json.loads(text)
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}


def _cause(error: Exception) -> str:
    return str(error.reason if isinstance(error, URLError) else error) or "no answer"


class _NoRedirects(HTTPRedirectHandler):
    """Following one would turn a POST into a GET, and could take the token to another host."""

    def redirect_request(self, *args: Any) -> None:
        return None


_OPENER = build_opener(_NoRedirects)

"""An example client, which plays the honest bot's moves through the public API and nothing else.

The runner's HTTP requests make a player and start a game, which is then played over its socket.
"""

import asyncio
import json
import random

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from games import runner
from games.runner import (
    Answer,
    ClientError,
    Message,
    Session,
    Setback,
    own_player,
    sign_up,
    start_daily,
    start_practice,
)
from games.solver.tasks import advise

__all__ = [
    "ClientError",
    "Session",
    "choose",
    "own_player",
    "play",
    "sign_up",
    "start_daily",
    "start_practice",
]


def choose(frame: Message) -> str:
    """The action that answers a frame. Replace this to play your own way."""
    if frame["can_finish"]:
        return "finish"
    advice = advise(frame["board"])
    return advice.move if advice else "resign"


async def play(
    session: Session, game: Message, pace: float, answer: Answer | None = None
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
            async with connect(
                address,
                additional_headers=runner.credentials(session),
                user_agent_header=runner.USER_AGENT,
            ) as socket:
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
            raise runner.refusal(
                reply.status_code, reply.body, reply.headers.get("Retry-After")
            ) from None
        except (OSError, EOFError, WebSocketException) as error:
            raise Setback(f"Lost the connection to {session.url}: {runner.cause(error)}.") from None

    await runner.persist(play_on, session.patience, progress=lambda: frame["seq"])
    return frame


async def _next_frame(socket: ClientConnection, after: int) -> Message:
    async with asyncio.timeout(runner.REPLY_SECONDS):
        while True:
            message = runner.parse(await socket.recv())
            if message.get("type") == "frame" and message["seq"] > after:
                return message
            if message.get("type") == "error":
                # After `stale` or `conflict`, the latest frame says what became of the game.
                if message["error"] in ("unavailable", "stale", "conflict"):
                    raise Setback(message["message"])
                if message["error"] == "rate_limited":
                    raise Setback(message["message"], wait=1)
                raise ClientError(message["message"])

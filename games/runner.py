"""Plays your Rank and File bot on a Rankfile server. Needs Python 3.9 or later, and nothing else.

    python3 rankfile-bot.py --url URL --name "My bot" --race -- python3 mybot.py

The program reads each frame as a line of JSON, and answers each `playing` one with an action on a
line. URL/write-a-bot has an example.
"""

# Every site serves this file as it is, so it may import only the standard library.
# `rankfile bot`, the arena and `games.client` are built on it.

from __future__ import annotations

import asyncio
import json
import os
import random
import re
import signal
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from http.client import HTTPException
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import IO, Any, TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

Message = dict[str, Any]
Answer = Callable[[Message], Awaitable[str]]
T = TypeVar("T")

# Some proxies refuse the names that Python's libraries give themselves.
USER_AGENT = "rankfile-bot/1"
REPLY_SECONDS = 15
_CARDS, _MOST_MOVES = 104, 5000
_LONGEST_LINE = 4096
# For a program to save its work once its input has ended.
_PARTING_SECONDS = 2


class ClientError(Exception):
    """The bot cannot go on. The text says why."""


class CannotStart(ClientError):
    """The command cannot be run at all."""


class Outdated(ClientError):
    """The game is no longer as the request took it to be."""


class Setback(ClientError):
    """A failure that may pass. `wait` is how long the server asked to be left alone."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


class Fault(Exception):
    """The program has lost this game. The text says what it did, and has no subject."""


# The program


class Program:
    """One process plays game after game, and a new one replaces it after a fault."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: Popen[bytes] | None = None
        self._between_games = self._at_fault = self._killed = False

    def answer(self, frame: Mapping[str, Any]) -> str:
        """An action that the frame allows."""
        try:
            action = self._ask(frame)
            _check(action, frame)
        except Fault:
            self._at_fault = True
            raise
        return action

    def finish(self, frame: Mapping[str, Any]) -> None:
        """Show it the last frame of a game, which takes no answer."""
        if self._process:
            self._frames.put(frame)
        self._between_games = True
        if self._at_fault:
            self.close()

    def start(self) -> None:
        if self._process:
            return
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            self._process = Popen(
                self._command, bufsize=0, stdin=PIPE, stdout=PIPE, start_new_session=True
            )
        except OSError as error:
            raise CannotStart(f'Cannot run "{self._command[0]}": {error.strerror}.') from None
        self._frames: SimpleQueue[Mapping[str, Any] | None] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._between_games = False
        ends = self._frames, self._process.stdin, self._process.stdout, self._lines
        Thread(target=_relay, args=ends, daemon=True).start()

    def close(self, seconds: float = _PARTING_SECONDS) -> int | None:
        """End its input, and then it. Gives its exit status if it left within `seconds`."""
        self._at_fault = False
        if not (process := self._process):
            return None
        try:
            self._frames.put(None)
            return process.wait(seconds)
        except TimeoutExpired:
            return None
        finally:
            _end_group(process)
            process.wait()
            self._process = None

    def kill(self) -> None:
        """For good. Safe from a signal handler, or while another thread waits for an answer."""
        self._killed = True
        if process := self._process:
            _end_group(process)

    def _ask(self, frame: Mapping[str, Any]) -> str:
        self.start()
        has_played, self._between_games = self._between_games, False
        self._frames.put(frame)
        try:
            if line := self._lines.get(timeout=self._seconds):
                return line.decode(errors="replace").strip()
        except Empty:
            self.close(0)
            raise Fault(
                f"gave no answer in {self._seconds:g} s. Does it flush each line?"
            ) from None
        status = self.close()
        if has_played and not self._killed:
            # It may be written to play one game and exit.
            return self._ask(frame)
        if status is None:
            raise Fault("closed its input or output.")
        raise Fault(
            f"exited with status {status}." if status >= 0 else f"died of signal {-status}."
        )


def _relay(
    frames: SimpleQueue[Mapping[str, Any] | None],
    stdin: IO[bytes],
    stdout: IO[bytes],
    lines: SimpleQueue[bytes],
) -> None:
    """Works the pipes on a thread, since not every system can wait on one for a limited time."""
    with stdout, stdin:
        while frame := frames.get():
            # What it printed before it left says more than its leaving does.
            with suppress(OSError):
                stdin.write(f"{json.dumps(frame, separators=(',', ':'))}\n".encode())
            if frame["status"] == "playing":
                lines.put(stdout.readline(_LONGEST_LINE))


def _end_group(process: Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _check(action: str, frame: Mapping[str, Any]) -> None:
    if action == "resign":
        return
    if action not in frame["legal"] and not frame.get(f"can_{action}"):
        raise Fault(
            f"answered {json.dumps(action[:24])}, which that frame does not allow. "
            "Print all but its actions to stderr."
        )
    events = _CARDS - frame["progress"]["home"] if action == "finish" else 1
    if frame["seq"] + events >= _MOST_MOVES:
        raise Fault(f"reached the limit of {_MOST_MOVES:,} moves. Is it going round in a loop?")


# The server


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


async def play_over_http(session: Session, game: Message, *, answer: Answer) -> Message:
    """Play to the end, and return the last frame."""
    frame: Message = game["frame"]
    while frame["status"] == "playing":
        frame = await _command(session, frame, await answer(frame))
    return frame


async def _command(session: Session, frame: Message, action: str) -> Message:
    """The next frame. A command names the frame that it answers, so it is safe to send again."""
    path, command = f"/games/{frame['game']}", {"seq": frame["seq"], "action": action}
    try:
        return await _request(session, f"{path}/commands", command, "seq")
    except Outdated:
        return dict((await _request(session, path, None, "frame"))["frame"])


async def _request(session: Session, path: str, body: Message | None, field: str) -> Message:
    """The reply, known to be Rankfile's by having this field. With no body, this is a GET."""
    request = Request(
        f"{session.url}/api/v1{path}",
        None if body is None else json.dumps(body).encode(),
        {"Content-Type": "application/json", "User-Agent": USER_AGENT, **credentials(session)},
    )

    def send() -> Message:
        try:
            with _OPENER.open(request, timeout=REPLY_SECONDS) as reply:
                return parse(reply.read())
        except HTTPError as error:
            with error:
                raise refusal(error.code, error.read(), error.headers["Retry-After"]) from None
        except (OSError, HTTPException) as error:
            # A server that has never answered is more likely mistyped than restarting.
            kind = Setback if session.token else ClientError
            raise kind(f"Cannot reach {session.url}: {cause(error)}. Check the address.") from None

    reply = await persist(lambda: asyncio.to_thread(send), session.patience)
    if field not in reply:
        raise ClientError(f"{session.url} does not answer as Rankfile does. Check the address.")
    return reply


async def persist(
    attempt: Callable[[], Awaitable[T]], patience: float, progress: Callable[[], int] = int
) -> T:
    """Try again after each setback, ever more slowly, until patience passes with no progress."""
    reached, since, pause = None, 0.0, 0.0
    while True:
        try:
            return await attempt()
        except Setback as setback:
            if progress() != reached:
                reached, since, pause = progress(), time.monotonic(), 0.1
            # Chance keeps many bots from all coming back at once.
            wait = setback.wait + pause * random.uniform(1, 2)
            if time.monotonic() + wait > since + patience:
                raise
            await asyncio.sleep(wait)
            pause = min(2 * pause, 2)


def refusal(status: int, body: bytes | bytearray, retry_after: str | None) -> ClientError:
    text = parse(body).get("message") or f"The server answered HTTP {status}. Check the address."
    if status == 429 or status >= 502:
        return Setback(text, int(retry_after) if retry_after and retry_after.isdecimal() else 0)
    return Outdated(text) if status == 409 else ClientError(text)


def credentials(session: Session) -> dict[str, str]:
    return {"Authorization": f"Bearer {session.token}"} if session.token else {}


def parse(text: str | bytes | bytearray) -> Message:
    """The JSON object, or an empty one for anything else, such as a proxy's error page."""
    try:
        message = json.loads(text)
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}


def cause(error: Exception) -> str:
    return str(error.reason if isinstance(error, URLError) else error) or "no answer"


class _NoRedirects(HTTPRedirectHandler):
    """Following one would turn a POST into a GET, and could take the token to another host."""

    def redirect_request(self, *args: Any) -> None:
        return None


_OPENER = build_opener(_NoRedirects)


# The program on the server


@dataclass(frozen=True)
class Orders:
    url: str
    games: int
    race: bool
    deal: str | None
    listed: bool
    name: str | None
    token: str | None
    command: list[str]
    seconds: float


@dataclass(frozen=True)
class Bot:
    orders: Orders
    # Called as `play_over_http` is. With no command in the orders, its `answer` is None.
    play: Callable[..., Awaitable[Message]]
    out: Callable[[str], None]
    err: Callable[[str], None]

    async def run(self, name: str) -> None:
        """Play as the token's player, or else as a new one with this name."""
        if not self.orders.command:
            return await self._play_games(name, None)
        program = Program(self.orders.command, self.orders.seconds)
        try:
            program.start()
            await self._play_games(name, program)
            await asyncio.to_thread(program.close)
        finally:
            program.kill()
            program.close(0)

    async def _log_in(self, name: str) -> tuple[str, Session]:
        session = Session(self.orders.url, self.orders.token)
        if session.token:
            player = await own_player(session)
            if self.orders.race and not player["bot"]:
                raise ClientError(
                    "That token is a person's, and a bot may not race for one. "
                    "Give --name instead, to make a bot."
                )
            return player["name"], session
        session = await sign_up(session, name)
        if self.orders.name or self.orders.command:
            self.err(f"To play as {name} again, give --token {session.token}")
        return name, session

    async def _play_games(self, name: str, program: Program | None) -> None:
        orders = self.orders
        name, session = await self._log_in(name)
        if program and orders.race:
            await _try_out(program, session)

        async def ask(asked: Program, frame: Message) -> str:
            try:
                return await asyncio.to_thread(asked.answer, frame)
            except Fault as fault:
                self.out(f"{name} resigns: at frame {frame['seq']}, the program {fault}")
                return "resign"

        for _ in range(orders.games):
            if orders.race:
                game = await start_daily(session)
            else:
                game = await start_practice(session, orders.deal, listed=orders.listed)
            page = f"{orders.url}/games/{game['id']}"
            self.out(f"{name} is playing {_kind(game)}: {page}")
            frame = await self.play(session, game, answer=program and partial(ask, program))
            if program:
                await asyncio.to_thread(program.finish, frame)
            result, home = frame["status"].replace("_", " "), frame["progress"]["home"]
            self.out(f"{name} {result} with {home} of {_CARDS} cards home: {page}")


async def _try_out(program: Program, session: Session) -> None:
    """Have it answer one frame of a practice game, so that a typo cannot spend the ranked one."""
    first = (await start_practice(session, "1", listed=False))["frame"]
    try:
        await asyncio.to_thread(program.answer, first)
    except Fault as fault:
        raise ClientError(f"The race was not entered: in a trial, the program {fault}") from None
    finally:
        last = await _command(session, first, "resign")
    program.finish(last)
    # The race gets a new process, which remembers nothing of the trial.
    await asyncio.to_thread(program.close)
    program.start()


def _kind(game: Message) -> str:
    if game["ranked"]:
        return "its ranked game in today's race"
    return "an unranked game, as today's ranked try is spent" if game["race"] else "a practice game"


# The command line


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--url", required=True, help="the server, as in http://127.0.0.1:8000")
    add("--race", action="store_true", help="play today's race instead of practice")
    add("--deal", metavar="N", help="practise on this deal instead of random ones")
    add("--unlisted", action="store_true", help="keep practice games out of public lists")
    add("--name", help="sign up under this name, and print the token")
    add("--token", help="play as this token's player (default: RANKFILE_TOKEN)")


def read_orders(options: Mapping[str, Any], games: int, seconds: float) -> Orders:
    if options["race"] and options["deal"] is not None:
        raise ClientError("A race has its own deal. Give --race or --deal, not both.")
    if options["race"] and options["unlisted"]:
        raise ClientError("A race's games are public. Give --race or --unlisted, not both.")
    token = options["token"] or (None if options["name"] else os.environ.get("RANKFILE_TOKEN"))
    if token and options["name"]:
        raise ClientError("A token's player has a name. Give --token or --name, not both.")
    if token and not re.fullmatch(r"[!-~]+", token):
        raise ClientError("That is not a token. Copy all of it, from rf_ on, and nothing else.")
    return Orders(
        url=_address(options["url"]),
        games=games,
        race=options["race"],
        deal=options["deal"],
        listed=not options["unlisted"],
        name=options["name"],
        token=token or None,
        command=options["command"],
        seconds=seconds,
    )


def _address(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna")
        plain = not (parts.query or parts.fragment or parts.username) and parts.path.isascii()
        if parts.scheme in ("http", "https") and host and parts.port != 0 and plain:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    raise ClientError(f'"{url}" is not a server\'s address. Write it as http://127.0.0.1:8000.')


def stop_on_signals() -> None:
    """Stop as for Ctrl-C. The program is in a session of its own, so nothing else would end it."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    add_arguments(parser)
    add = parser.add_argument
    add("--games", metavar="N", type=int, default=1, help="games to play (default: 1)")
    add("--seconds", type=float, default=10, help="the longest wait for an answer (default: 10)")
    add("command", nargs="+", metavar="COMMAND", help="after --, a program and its arguments")
    options = parser.parse_args()
    if options.games < 1 or not 0 < options.seconds <= 86400:
        parser.error("--games must be at least 1, and --seconds above 0 and at most 86400")
    stop_on_signals()
    out, err = partial(print, flush=True), partial(print, file=sys.stderr)
    try:
        orders = read_orders(vars(options), options.games, options.seconds)
        asyncio.run(Bot(orders, play_over_http, out, err).run(orders.name or "Bot 1"))
    except ClientError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        err("Stopped. Unfinished games stay open.")
        sys.exit(130)


if __name__ == "__main__":
    main()

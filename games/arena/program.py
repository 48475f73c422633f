"""A bot in any language: a process that reads a frame on a line and answers with an action."""

import os
import selectors
import signal
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired
from typing import IO, Any, cast

import orjson

from games.engine.cards import DECK_SIZE
from games.engine.errors import Malformed, quoted
from games.engine.events import MAX_EVENTS, check_action

_LONGEST_LINE = 4096
# For a program to save its work once its input has ended.
_PARTING_SECONDS = 2


class Fault(Exception):
    """The program has lost this game. The text says what it did, and has no subject."""


class CannotStart(Exception):
    """The command cannot be run at all."""


class _Gone(Exception):
    pass


class Program:
    """One process plays game after game, and a new one replaces it after a fault."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: Popen[bytes] | None = None
        self._unread = b""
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
            try:
                self._write(frame, time.monotonic() + self._seconds)
            except TimeoutError:
                self.close(0)
        self._between_games = True
        if self._at_fault:
            self.close()

    def start(self) -> Popen[bytes]:
        if not self._process:
            try:
                # In a session of its own, so that whatever it starts can be ended with it.
                self._process = Popen(
                    self._command, bufsize=0, stdin=PIPE, stdout=PIPE, start_new_session=True
                )
            except OSError as error:
                name = quoted(self._command[0])
                raise CannotStart(f"Cannot run {name}: {error.strerror}.") from None
            self._input = cast(IO[bytes], self._process.stdin).fileno()
            self._output = cast(IO[bytes], self._process.stdout).fileno()
            os.set_blocking(self._input, False)
            self._unread, self._between_games = b"", False
        return self._process

    def close(self, seconds: float = _PARTING_SECONDS) -> int | None:
        """End its input, and then it. Gives its exit status if it left within `seconds`."""
        self._at_fault = False
        if not (process := self._process):
            return None
        try:
            cast(IO[bytes], process.stdin).close()
            # A program that is still writing must not wait for a reader.
            cast(IO[bytes], process.stdout).close()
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
        deadline = time.monotonic() + self._seconds
        try:
            self._write(frame, deadline)
            return self._read(deadline)
        except TimeoutError:
            self.close(0)
            raise Fault(
                f"gave no answer in {self._seconds:g} s. Does it flush each line?"
            ) from None
        except _Gone:
            status = self.close()
        if has_played and not self._killed:
            # It may be written to play one game and exit.
            return self._ask(frame)
        if status is None:
            raise Fault("closed its input or output.")
        raise Fault(
            f"exited with status {status}." if status >= 0 else f"died of signal {-status}."
        )

    def _write(self, frame: Mapping[str, Any], deadline: float) -> None:
        data = orjson.dumps(frame, option=orjson.OPT_APPEND_NEWLINE)
        while data:
            try:
                data = data[os.write(self._input, data) :]
            except BlockingIOError:
                _wait(self._input, selectors.EVENT_WRITE, deadline)
            except BrokenPipeError:
                # What it printed before it left says more than its leaving does.
                return

    def _read(self, deadline: float) -> str:
        while b"\n" not in self._unread and len(self._unread) < _LONGEST_LINE:
            _wait(self._output, selectors.EVENT_READ, deadline)
            if not (data := os.read(self._output, _LONGEST_LINE)):
                raise _Gone
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").strip()


def _end_group(process: Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _wait(pipe: int, event: int, deadline: float) -> None:
    with selectors.PollSelector() as selector:
        selector.register(pipe, event)
        if not selector.select(deadline - time.monotonic()):
            raise TimeoutError


def _check(action: str, frame: Mapping[str, Any]) -> None:
    if action == "resign":
        return
    if action not in frame["legal"] and not frame.get(f"can_{action}"):
        try:
            check_action(action)
        except Malformed:
            raise Fault(
                f"answered {quoted(action)}, which is not an action. Print all else to stderr."
            ) from None
        raise Fault(f"answered {quoted(action)}, which that frame does not allow.")
    events = DECK_SIZE - frame["progress"]["home"] if action == "finish" else 1
    if frame["seq"] + events >= MAX_EVENTS:
        raise Fault(f"reached the limit of {MAX_EVENTS:,} moves. Is it going round in a loop?")
